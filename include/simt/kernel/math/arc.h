/* Inverse trigonometric functions of floats, inline. Not for use by programs. */
#ifndef SIMT_KERNEL_MATH_ARC_H
#define SIMT_KERNEL_MATH_ARC_H

#include <simt/kernel/math/registers.h>

/* `quarters` quarter turns less x, with pi to twice a float's precision. */
SIMT_INLINE_ simt_freg simt_freg_turns_less(float quarters, simt_freg x)
{
    return quarters * 0x1.921fb6p0f - (x + quarters * 0x1.777a5cp-25f);
}

/* Folds the plane into its first octant. */
SIMT_INLINE_ simt_freg simt_freg_atan2(simt_freg y, simt_freg x)
{
    simt_freg rise = simt_freg_abs(y), run = simt_freg_abs(x);
    simt_ireg is_steep = rise > run;
    simt_freg t = simt_freg_pick(is_steep, run, rise) / simt_freg_pick(is_steep, rise, run);
    t = simt_freg_pick(rise == run, (simt_freg)((simt_ireg)simt_freg_of(1) & (run != 0)), t);
    simt_freg square = t * t;
    simt_freg rest = SIMT_POLYNOMIAL_(square, -0x1.55553ep-2f, 0x1.9991eap-3f, -0x1.2420fap-3f,
                                      0x1.c092dep-4f, -0x1.5820f6p-4f, 0x1.da8a1ep-5f,
                                      -0x1.fe57c2p-6f, 0x1.6528a6p-7f, -0x1.d5566ap-10f);
    simt_freg angle = simt_freg_mad(square * rest, t, t);
    angle = simt_freg_pick(is_steep, simt_freg_turns_less(1, angle), angle);
    angle = simt_freg_pick((simt_ireg)x < 0, simt_freg_turns_less(2, angle), angle);
    return simt_freg_flip(angle, (simt_ureg)y);
}
SIMT_DEFINE_BINARY_MAP_(atan2, simt_freg_atan2)

SIMT_INLINE_ vfloat simt_atan_float(vfloat x)
{
    return simt_atan2_float(x, simt_splat_float(1));
}

/* asin |x|, or where x is near an end and the polynomial would not converge, acos |x|. */
typedef struct simt_arc {
    simt_freg angle;
    simt_ireg is_cosine;
} simt_arc;

SIMT_INLINE_ simt_arc simt_arc_of(simt_freg x)
{
    simt_freg a = simt_freg_abs(x);
    simt_ireg is_cosine = a > 0.5625f;
    simt_freg square = simt_freg_pick(is_cosine, (1 - a) * 0.5f, a * a);
    simt_freg t = simt_freg_pick(is_cosine, 2 * simt_freg_sqrt(square), a);
    simt_freg rest = SIMT_POLYNOMIAL_(square, 0x1.555526p-3f, 0x1.33493p-4f, 0x1.6a59fap-5f,
                                      0x1.169b28p-5f, 0x1.ba23a2p-8f, 0x1.84f378p-5f);
    return (simt_arc){simt_freg_mad(square * rest, t, t), is_cosine};
}

SIMT_INLINE_ simt_freg simt_freg_asin(simt_freg x)
{
    simt_arc arc = simt_arc_of(x);
    simt_freg angle = simt_freg_pick(arc.is_cosine, simt_freg_turns_less(1, arc.angle), arc.angle);
    return simt_freg_flip(angle, (simt_ureg)x);
}
SIMT_DEFINE_MAP_(asin, float, simt_freg_asin)

SIMT_INLINE_ simt_freg simt_freg_acos(simt_freg x)
{
    simt_arc arc = simt_arc_of(x);
    simt_freg near_end = simt_freg_pick(x < 0, simt_freg_turns_less(2, arc.angle), arc.angle);
    simt_freg middle = simt_freg_turns_less(1, simt_freg_flip(arc.angle, (simt_ureg)x));
    return simt_freg_pick(arc.is_cosine, near_end, middle);
}
SIMT_DEFINE_MAP_(acos, float, simt_freg_acos)

#endif
