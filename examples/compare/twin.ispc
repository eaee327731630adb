// The kernel of main.c in ISPC. Its tasks run on simt's workers.

static const uniform int share = 4096;

static task void soften_share(uniform int n, const uniform float x[], uniform float y[])
{
    uniform int first = taskIndex * share;
    foreach (i = first ... min(first + share, n)) {
        float value = x[i];
        for (int steps = i & 7; steps > 0; steps--)
            value = log(1.0f + value);
        y[i] = value;
    }
}

export void soften_in_ispc(uniform int n, const uniform float x[], uniform float y[])
{
    launch[(n + share - 1) / share] soften_share(n, x, y);
}
