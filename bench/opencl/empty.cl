__kernel void empty(void)
{
}
