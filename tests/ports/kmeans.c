/* One step of k-means: dynamic shared memory, and floating-point atomics. */
#include "port.h"

#include <math.h>

enum { POINTS = 601, CLUSTERS = 16, AXES = 8 };

SIMT_KERNEL(assign, (const float *, points), (const float *, centres), (int *, labels))
{
    SHARED_DYNAMIC(float, cached);
    FOR (vint j = threadIdx.x, j < CLUSTERS * AXES, j += blockDim.x) {
        STORE(cached, j, LOAD(centres, j));
    }
    __syncthreads();
    vint i = blockIdx.x * blockDim.x + threadIdx.x;
    IF (i < POINTS) {
        vfloat least = splat(INFINITY);
        vint label = splat(0);
        for (int k = 0; k < CLUSTERS; k++) {
            vfloat distance = splat(0.0f);
            for (int axis = 0; axis < AXES; axis++) {
                vfloat gap = LOAD(points, i * AXES + axis) - LOAD(cached, k * AXES + axis);
                distance += gap * gap;
            }
            IF (distance < least) {
                SET(least, distance);
                SET(label, k);
            }
        }
        STORE(labels, i, label);
    }
}

SIMT_KERNEL(accumulate, (const float *, points), (const int *, labels), (float *, sums),
            (int *, counts))
{
    vint i = blockIdx.x * blockDim.x + threadIdx.x;
    IF (i < POINTS) {
        vint label = LOAD(labels, i);
        for (int axis = 0; axis < AXES; axis++)
            atomicAdd(sums, label * AXES + axis, LOAD(points, i * AXES + axis));
        atomicAdd(counts, label, 1);
    }
}

static int nearest_in_c(const float *point, const float *centres)
{
    float least = INFINITY;
    int label = 0;
    for (int k = 0; k < CLUSTERS; k++) {
        float distance = 0;
        for (int axis = 0; axis < AXES; axis++) {
            float gap = point[axis] - centres[k * AXES + axis];
            distance += gap * gap;
        }
        if (distance < least) {
            least = distance;
            label = k;
        }
    }
    return label;
}

int main(void)
{
    static struct {
        int labels[POINTS], counts[CLUSTERS];
        float sums[CLUSTERS * AXES];
    } actual, expected;

    /* Small whole numbers add up exactly in any order. The first points are the centres. */
    float *points = simt_malloc(POINTS * AXES * sizeof *points);
    for (int i = 0; i < POINTS * AXES; i++)
        points[i] = (float)random_below(64);
    for (int i = 0; i < POINTS; i++) {
        int label = expected.labels[i] = nearest_in_c(&points[i * AXES], points);
        expected.counts[label]++;
        for (int axis = 0; axis < AXES; axis++)
            expected.sums[label * AXES + axis] += points[i * AXES + axis];
    }

    int blocks = (POINTS + 255) / 256;
    SIMT_LAUNCH(assign, (blocks, 256, sizeof actual.sums), points, points, actual.labels);
    SIMT_LAUNCH(accumulate, (blocks, 256), points, actual.labels, actual.sums, actual.counts);
    require_close("labels", actual.labels, expected.labels, POINTS, SIMT_ELEMENT_INT32, 0);
    require_close("counts", actual.counts, expected.counts, CLUSTERS, SIMT_ELEMENT_INT32, 0);
    require_close("sums", actual.sums, expected.sums, CLUSTERS * AXES, SIMT_ELEMENT_FLOAT, 0);
    return 0;
}
