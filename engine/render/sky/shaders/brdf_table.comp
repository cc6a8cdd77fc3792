/* What a GGX surface mirrors of an even sky: the second half of the split sum (Karis 2013). Red is a factor on
   its reflectance, and green is added. From the first texel's middle to the last's, the root of the view's
   cosine runs across from 0 to 1, and the roughness down.

   Only normals that the eye can see are drawn (Dupuy and Benyoub 2023). Each then counts by how much of its
   light is unshadowed, under Smith's height-correlated masking (Heitz 2014), which is never more than all. */

#version 450
#extension GL_GOOGLE_include_directive : require

#include "brdf.glsl"
#include "sky_kernel.glsl"

const uint SAMPLES = 1024u;
const float LEAST_COSINE = 1e-4;

vec3 visible_normal(vec3 to_eye, float width, vec2 point)
{
    vec3 stretched = normalize(vec3(width * to_eye.xy, to_eye.z));
    float height = (1.0 - point.x) * (1.0 + stretched.z) - stretched.z;
    float radius = sqrt(max(1.0 - height * height, 0.0));
    vec3 normal = stretched + vec3(radius * cos(2.0 * PI * point.y), radius * sin(2.0 * PI * point.y), height);

    return normalize(vec3(width * normal.xy, normal.z));
}

/* Smith's lambda, plus a half. */
float masking(float cosine, float width)
{
    return 0.5 * sqrt(mix(cosine * cosine, 1.0, width * width)) / cosine;
}

void main()
{
    vec2 place = vec2(gl_GlobalInvocationID.xy) / vec2(imageSize(target) - 1);
    float seen = max(place.x * place.x, LEAST_COSINE), width = place.y * place.y;
    vec3 to_eye = vec3(sqrt(max(1.0 - seen * seen, 0.0)), 0.0, seen);
    float hiding = masking(seen, width);
    vec2 sum = vec2(0.0);

    for (uint i = 0u; i < SAMPLES; i++) {
        vec3 normal = visible_normal(to_eye, width, lattice_point(i, SAMPLES));
        float lit = reflect(-to_eye, normal).z;
        float grazing = grazing_share(dot(to_eye, normal));

        if (lit > 0.0)
            sum += vec2(1.0 - grazing, grazing) * ((hiding + 0.5) / (hiding + masking(lit, width)));
    }

    write_texel(vec4(sum / float(SAMPLES), 0.0, 0.0));
}
