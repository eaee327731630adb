#define BLOCK 128

BLOCK_OF(BLOCK, 1) void nbody(int n, __global const float4 *restrict bodies,
                              __global float *restrict accelerations)
{
    __local float4 tile[BLOCK];
    int t = THREAD(0), i = GLOBAL(0);
    float4 own = bodies[min(i, n - 1)];
    float ax = 0, ay = 0, az = 0;
    for (int first = 0; first < n; first += BLOCK) {
        if (first + t < n)
            tile[t] = bodies[first + t];
        SYNC();
        int count = min(BLOCK, n - first);
        for (int j = 0; j < count; j++) {
            float dx = tile[j].x - own.x, dy = tile[j].y - own.y, dz = tile[j].z - own.z;
            float inverse = rsqrt(dx * dx + dy * dy + dz * dz + NBODY_SOFTENING);
            float pull = tile[j].w * inverse * inverse * inverse;
            ax += pull * dx;
            ay += pull * dy;
            az += pull * dz;
        }
        SYNC();
    }
    if (i < n) {
        accelerations[i] = ax;
        accelerations[n + i] = ay;
        accelerations[2 * n + i] = az;
    }
}
