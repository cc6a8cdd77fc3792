// Copies meshes into the module, and meshes and colliders out of it.

import * as layouts from '../generated/layouts.js';
import type { Collider, Mesh, MeshInput } from '../types/geometry.js';
import { checkBoolean, checkLength, checkObject, countItems } from './checks.js';
import type { Heap } from './heap.js';
import { type Placement, reverseTriangles } from './placement.js';
import type { Library } from './runtime.js';

/* A mesh may be an engine's own object, with any properties. But to overlook these would lose what they hold. */
const OTHER_NAMES: Record<string, keyof MeshInput> = {
    index: 'indices',
    faces: 'indices',
    triangles: 'indices',
    cells: 'indices',
    normal: 'normals',
    uv: 'uvs',
    color: 'colors',
};

function checkNames(mesh: MeshInput): void {
    for (const [other, name] of Object.entries(OTHER_NAMES)) {
        if (other in mesh && !(name in mesh))
            throw new TypeError(`mesh.${other} must be called mesh.${name}`);
    }
}

function putIndices(heap: Heap, mesh: MeshInput, count: number): number {
    const isReversed = checkBoolean(mesh.reverseWinding ?? false, 'mesh.reverseWinding');
    const indices =
        mesh.indices ?? (isReversed ? new Uint32Array(count).map((_, index) => index) : undefined);

    if (!indices) return 0;

    const address = heap.putNumbers(Uint32Array, indices, 'mesh.indices');

    if (isReversed) reverseTriangles(heap.numbersAt(Uint32Array, address, count));

    return address;
}

function putMesh(heap: Heap, mesh: MeshInput): number {
    const vertexCount = countItems(checkObject(mesh, 'mesh').positions, 'mesh.positions', 3);

    checkNames(mesh);

    const triangleCount =
        mesh.indices === undefined || mesh.indices === null
            ? countItems(mesh.positions, 'mesh.positions, without indices,', 9)
            : countItems(mesh.indices, 'mesh.indices', 3);

    function putStream(
        key: 'positions' | 'normals' | 'uvs' | 'colors' | 'materials',
        type: Parameters<Heap['putNumbers']>[0],
        length: number,
    ): number {
        const values = mesh[key];

        if (values === undefined || values === null) return 0;

        checkLength(values, `mesh.${key}`, length);
        return heap.putNumbers(type, values, `mesh.${key}`);
    }

    const desc = {
        origin: mesh.origin,
        vertexCount,
        triangleCount,
        positions: putStream('positions', Float32Array, 3 * vertexCount),
        normals: putStream('normals', Float32Array, 3 * vertexCount),
        uvs: putStream('uvs', Float32Array, 2 * vertexCount),
        colors: putStream('colors', Uint8Array, 4 * vertexCount),
        materials: putStream('materials', Uint16Array, triangleCount),
        indices: putIndices(heap, mesh, 3 * triangleCount),
    };

    return heap.put(layouts.meshDesc, desc, 'mesh');
}

/** Lends `work` a scree_mesh made from the caller's arrays. */
export function withMesh<T>(
    { api, heap, context }: Library,
    mesh: MeshInput,
    work: (address: number) => T,
): T {
    const address = api.meshCreate(context, putMesh(heap, mesh));

    try {
        return work(address);
    } finally {
        api.meshRelease(address);
    }
}

export function copyMesh({ api, heap }: Library, address: number, placement: Placement): Mesh {
    const data = heap.receive(layouts.meshData, (out) => api.meshGetData(address, out));
    const { origin, vertexCount, triangleCount } = data;
    const floats = (stream: number, width: number) =>
        heap.numbersAt(Float32Array, stream, width * vertexCount).slice();

    return {
        origin: placement.origin(origin),
        vertexCount,
        triangleCount,
        positions: placement.points(floats(data.positions, 3), origin),
        normals: data.normals ? placement.directions(floats(data.normals, 3)) : undefined,
        uvs: floats(data.uvs, 2),
        colors: data.colors ? heap.numbersAt(Uint8Array, data.colors, 4 * vertexCount).slice() : undefined,
        indices: placement.triangles(heap.numbersAt(Uint32Array, data.indices, 3 * triangleCount).slice()),
        materials: heap.numbersAt(Uint16Array, data.materials, triangleCount).slice(),
    };
}

export function copyCollider({ api, heap }: Library, address: number, placement: Placement): Collider {
    const data = heap.receive(layouts.colliderData, (out) => api.colliderGetData(address, out));
    const points = heap.numbersAt(Float32Array, data.points, 3 * data.pointCount);
    const triangles = heap.numbersAt(Uint8Array, data.triangles, 3 * data.triangleCount);
    const edgeMaterials = heap.numbersAt(
        Uint16Array,
        data.edgeMaterials,
        data.chainCount ? data.pointCount : 0,
    );

    function copyPoints(first: number, count: number): Float32Array<ArrayBuffer> {
        return placement.points(points.slice(3 * first, 3 * (first + count)), data.origin);
    }

    function copyTriangles(first: number, count: number): Uint32Array<ArrayBuffer> {
        return placement.triangles(new Uint32Array(triangles.subarray(3 * first, 3 * (first + count))));
    }

    return {
        origin: placement.origin(data.origin),

        hulls: heap.readList(layouts.hull, data.hulls, data.hullCount).map((hull) => ({
            points: copyPoints(hull.firstPoint, hull.pointCount),
            indices: copyTriangles(hull.firstTriangle, hull.triangleCount),
            material: hull.material,
        })),

        chains: heap.readList(layouts.chain, data.chains, data.chainCount).map((chain) => ({
            points: copyPoints(chain.firstPoint, chain.pointCount),
            materials: edgeMaterials.slice(chain.firstPoint, chain.firstPoint + chain.pointCount),
            isLoop: chain.isLoop,
        })),
    };
}
