/* Breadth-first search: a loop of uneven length, and a queue that atomics fill. */
#include "port.h"

enum { VERTICES = 2000, MAX_DEGREE = 15, UNSEEN = -1 };

SIMT_KERNEL(expand, (const int *, rows), (const int *, columns), (int *, distances),
            (const int *, frontier), (int, n), (int *, next), (int *, count), (int, level))
{
    vint t = blockIdx.x * blockDim.x + threadIdx.x;
    IF (t >= n) {
        RETURN;
    }
    vint u = LOAD(frontier, t);
    FOR (vint e = LOAD(rows, u), e < LOAD(rows, u + 1), e += 1) {
        vint v = LOAD(columns, e);
        IF (LOAD((volatile int *)distances, v) != UNSEEN) {
            CONTINUE;
        }
        IF (atomicCAS(distances, v, UNSEEN, level) == UNSEEN) {
            STORE(next, atomicAdd(count, 0, 1), v);
        }
    }
}

static int rows[VERTICES + 1], columns[VERTICES * MAX_DEGREE], queues[2][VERTICES];

static void search(int *distances)
{
    for (int level = 1, n = 1; n > 0; level++) {
        int count = 0;
        SIMT_LAUNCH(expand, ((n + 255) / 256, 256), rows, columns, distances,
                    queues[(level - 1) % 2], n, queues[level % 2], &count, level);
        synchronize();
        n = count;
    }
}

static void search_in_c(int *distances)
{
    int queue[VERTICES] = {0};
    for (int head = 0, tail = 1; head < tail; head++) {
        int u = queue[head];
        for (int e = rows[u]; e < rows[u + 1]; e++) {
            if (distances[columns[e]] == UNSEEN) {
                distances[columns[e]] = distances[u] + 1;
                queue[tail++] = columns[e];
            }
        }
    }
}

int main(void)
{
    static int actual[VERTICES], expected[VERTICES];
    for (int u = 0; u < VERTICES; u++) {
        rows[u + 1] = rows[u] + 1 + random_below(MAX_DEGREE);
        for (int e = rows[u]; e < rows[u + 1]; e++)
            columns[e] = random_below(VERTICES);
        actual[u] = expected[u] = u == 0 ? 0 : UNSEEN;
    }
    search(actual);
    search_in_c(expected);
    require_close("distances", actual, expected, VERTICES, SIMT_ELEMENT_INT32, 0);
    return 0;
}
