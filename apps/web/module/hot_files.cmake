# The files in which profiles of the module show the most time. They are compiled for speed, and the rest for size.
# Each costs the module about 200 bytes gzipped.

set(hot_files
    # Fracture.
    core/groups.c fracture/cut/caps.c fracture/cut/fragments.c fracture/cut/grouping.c fracture/cut/label.c
    fracture/cut/skin.c fracture/cut/trace.c fracture/pattern/envelope.c fracture/pattern/signs.c mesh/mass.c
    mesh/surface.c polygon/ears.c

    # Colliders.
    fracture/hulls/refit.c mesh/convex/best_cut.c mesh/convex/hull.c mesh/convex/polytope.c

    # Maps.
    map/output.c map/seams.c map/tree.c polygon/bend.c polygon/brush.c polygon/region.c polygon/splice.c
    polygon/triangulate.c

    # Levels.
    brush/exact/facet.c brush/exact/vertex.c brush/surface/neighbors.c brush/surface/pack.c brush/surface/patch.c
    brush/surface/spots.c brush/surface/stitch.c brush/surface/triangles.c brush/update/moved_points.c

    # Terrains.
    terrain/mesher/splice.c terrain/samples/packed.c)

# These have loops that are written for the vectoriser.
set(vectorised_files
    brush/surface/sieve.c core/spatial/box_tree_search.c terrain/edit/amounts.c terrain/edit/operations.c
    terrain/edit/patch.c terrain/edit/shape.c terrain/store/brick.c)

get_target_property(kernels scree_api_objects SOURCES)
list(FILTER kernels INCLUDE REGEX "_kernel_wasm\\.c$")
list(TRANSFORM hot_files PREPEND ${scree_SOURCE_DIR}/src/)
list(TRANSFORM vectorised_files PREPEND ${scree_SOURCE_DIR}/src/)

function(compile_with options)
    set_property(SOURCE ${ARGN} DIRECTORY ${scree_SOURCE_DIR} APPEND PROPERTY COMPILE_OPTIONS ${options})
endfunction()

compile_with("-O2;-fno-unroll-loops;-fno-vectorize" ${hot_files})
compile_with("-O2;-fno-unroll-loops" ${vectorised_files})
compile_with(-O2 ${kernels})
