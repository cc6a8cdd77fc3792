// Orders a mesh for engines that draw one material at a time.

import { checkLength, checkObject, lengthOf } from './binding/checks.js';
import type { MaterialGroup, Mesh } from './types/geometry.js';

/** Sorts the mesh's triangles by material, in place, and gives the run of indices that each material has. */
export function groupByMaterial(mesh: Pick<Mesh, 'indices' | 'materials'>): MaterialGroup[] {
    const { indices, materials } = checkObject(mesh, 'mesh');

    checkLength(indices, 'mesh.indices', 3 * lengthOf(materials, 'mesh.materials'));

    const groups = countMaterials(materials);

    if (groups.length > 1) sortTriangles(indices, materials, groups);

    return groups;
}

function countMaterials(materials: Uint16Array): MaterialGroup[] {
    const counts: number[] = [];
    const groups: MaterialGroup[] = [];
    let start = 0;

    for (const material of materials) {
        counts[material] = (counts[material] ?? 0) + 3;
    }

    counts.forEach((count, material) => {
        groups.push({ material, start, count });
        start += count;
    });

    return groups;
}

function sortTriangles(indices: Uint32Array, materials: Uint16Array, groups: MaterialGroup[]): void {
    const unsorted = indices.slice();
    const next: number[] = [];

    for (const { material, start } of groups) {
        next[material] = start;
    }

    for (let corner = 0; corner < unsorted.length; corner++) {
        indices[next[materials[Math.floor(corner / 3)]]++] = unsorted[corner];
    }

    for (const { material, start, count } of groups) {
        materials.fill(material, start / 3, (start + count) / 3);
    }
}
