/* From and to three.js. This is `scree/three`, the only part of the package that needs it. */

import { BufferAttribute, BufferGeometry, Matrix3, Matrix4, Mesh, Vector3 } from 'three';
import type { InstancedMesh, InterleavedBufferAttribute, Material, Object3D } from 'three';

import { wrongType } from './binding/checks.js';
import { groupByMaterial } from './index.js';
import type { Piece, Mesh as ScreeMesh, MeshInput } from './index.js';

type Attribute = BufferAttribute | InterleavedBufferAttribute;

export interface GeometryOptions {
    /** Is applied to the copy, as a mesh's `matrixWorld` might be. It may mirror. */
    matrix?: Matrix4;
    /** False gives every triangle material 0, which is how three.js draws a mesh that has one material. */
    useGroups?: boolean;
}

/** A geometry at one place in a model. */
interface Part {
    geometry: BufferGeometry;
    matrix: Matrix4;
    /** The model's material for a group's `materialIndex`. */
    materialOf(index: number): number;
    /** The mesh, if bones or morph targets move its vertices. */
    posed?: Mesh;
}

/** The arrays into which the parts are copied, one after another. */
interface Streams {
    positions: Float32Array;
    normals: Float32Array | undefined;
    uvs: Float32Array | undefined;
    colors: Uint8ClampedArray | undefined;
    indices: Uint32Array;
    materials: Uint16Array;
}

const FULL_BYTE = 255;

/** Goes by a property that tells the type, since a page may hold a second copy of three.js. */
function checkHas(value: unknown, property: string, name: string, expected: string): void {
    if (!(property in Object(value))) throw wrongType(name, expected, value);
}

function attributeOf(geometry: BufferGeometry, name: string): Attribute | undefined {
    return geometry.hasAttribute(name) ? geometry.getAttribute(name) : undefined;
}

function vertexCountOf(geometry: BufferGeometry): number {
    return attributeOf(geometry, 'position')?.count ?? 0;
}

/** Where the drawn triangles begin among the corners, and how many there are. */
function drawnTriangles(geometry: BufferGeometry): { start: number; count: number } {
    const { start, count } = geometry.drawRange;
    const end = Math.min(start + count, geometry.index?.count ?? vertexCountOf(geometry));

    return { start, count: Math.max(0, Math.floor((end - start) / 3)) };
}

function copyPositions(
    { geometry, matrix, posed }: Part,
    positions: Float32Array,
    firstVertex: number,
): void {
    const source = geometry.getAttribute('position');
    const point = new Vector3();

    for (let vertex = 0; vertex < source.count; vertex++) {
        if (posed) posed.getVertexPosition(vertex, point);
        else point.fromBufferAttribute(source, vertex);
        point.applyMatrix4(matrix).toArray(positions, 3 * (firstVertex + vertex));
    }
}

/** Normals that are missing, or that a pose has outdated, stay zero. A solid makes those anew. */
function copyAttributes({ geometry, matrix, posed }: Part, streams: Streams, firstVertex: number): void {
    const normals = posed ? undefined : attributeOf(geometry, 'normal');
    const uvs = attributeOf(geometry, 'uv');
    const colors = attributeOf(geometry, 'color');
    const normalMatrix = new Matrix3().getNormalMatrix(matrix);
    const normal = new Vector3();

    for (let vertex = 0, count = vertexCountOf(geometry); vertex < count; vertex++) {
        const target = firstVertex + vertex;

        if (normals && streams.normals) {
            normal.fromBufferAttribute(normals, vertex).applyNormalMatrix(normalMatrix);
            normal.toArray(streams.normals, 3 * target);
        }
        if (uvs && streams.uvs) {
            streams.uvs[2 * target] = uvs.getX(vertex);
            streams.uvs[2 * target + 1] = uvs.getY(vertex);
        }
        if (colors && streams.colors) {
            for (let channel = 0; channel < Math.min(colors.itemSize, 4); channel++) {
                streams.colors[4 * target + channel] = FULL_BYTE * colors.getComponent(vertex, channel);
            }
        }
    }
}

function copyIndices({ geometry, matrix }: Part, indices: Uint32Array, firstVertex: number): void {
    const { start } = drawnTriangles(geometry);
    const vertexCount = vertexCountOf(geometry);
    const isMirrored = matrix.determinant() < 0;

    for (let corner = 0; corner < indices.length; corner++) {
        const vertex = geometry.index?.getX(start + corner) ?? start + corner;

        // Later this could not be told from a vertex of the next part.
        if (!(vertex < vertexCount)) {
            throw new RangeError(`An index names vertex ${vertex} of a geometry that has ${vertexCount}.`);
        }
        indices[isMirrored ? corner + 2 - 2 * (corner % 3) : corner] = firstVertex + vertex;
    }
}

/** A triangle that is in no group counts as in group 0, since leaving it out would open the mesh. */
function copyMaterials(part: Part, materials: Uint16Array): void {
    const { start } = drawnTriangles(part.geometry);
    const triangleAt = (corner: number) => Math.max(0, Math.floor((corner - start) / 3));

    materials.fill(part.materialOf(0));
    for (const group of part.geometry.groups) {
        const material = part.materialOf(group.materialIndex ?? 0);
        materials.fill(material, triangleAt(group.start), triangleAt(group.start + group.count));
    }
}

function checkAttributes(geometry: BufferGeometry): void {
    if (!geometry.hasAttribute('position')) throw new TypeError('The geometry has no "position" attribute.');

    for (const name of ['normal', 'uv', 'color']) {
        const count = attributeOf(geometry, name)?.count ?? Infinity;
        if (count < vertexCountOf(geometry)) {
            throw new RangeError(
                `The "${name}" attribute has ${count} of ${vertexCountOf(geometry)} vertices.`,
            );
        }
    }
}

function join(parts: Part[]): MeshInput {
    const geometries = parts.map((part) => part.geometry);
    const vertexCount = geometries.reduce((sum, geometry) => sum + vertexCountOf(geometry), 0);
    const triangleCount = geometries.reduce((sum, geometry) => sum + drawnTriangles(geometry).count, 0);
    const anyHas = (name: string) => geometries.some((geometry) => geometry.hasAttribute(name));

    const streams: Streams = {
        positions: new Float32Array(3 * vertexCount),
        normals: anyHas('normal') ? new Float32Array(3 * vertexCount) : undefined,
        uvs: anyHas('uv') ? new Float32Array(2 * vertexCount) : undefined,
        colors: anyHas('color') ? new Uint8ClampedArray(4 * vertexCount).fill(FULL_BYTE) : undefined,
        indices: new Uint32Array(3 * triangleCount),
        materials: new Uint16Array(triangleCount),
    };

    let firstVertex = 0;
    let firstTriangle = 0;
    for (const part of parts) {
        const endTriangle = firstTriangle + drawnTriangles(part.geometry).count;

        checkAttributes(part.geometry);
        copyPositions(part, streams.positions, firstVertex);
        copyAttributes(part, streams, firstVertex);
        copyIndices(part, streams.indices.subarray(3 * firstTriangle, 3 * endTriangle), firstVertex);
        copyMaterials(part, streams.materials.subarray(firstTriangle, endTriangle));

        firstVertex += vertexCountOf(part.geometry);
        firstTriangle = endTriangle;
    }
    return { ...streams, colors: streams.colors && new Uint8Array(streams.colors.buffer) };
}

/** Copies the drawn triangles with their normals, UVs and colours. Each group gives its `materialIndex`. */
export function fromGeometry(geometry: BufferGeometry, options: GeometryOptions = {}): MeshInput {
    const { matrix = new Matrix4(), useGroups = true } = options;

    checkHas(geometry, 'isBufferGeometry', 'geometry', 'a BufferGeometry, such as mesh.geometry');
    return join([{ geometry, matrix, materialOf: (index) => (useGroups ? index : 0) }]);
}

/* By their flags, since a page may hold a second copy of three.js. */
const isMesh = (object: Object3D): object is Mesh => 'isMesh' in object;
const isInstanced = (mesh: Mesh): mesh is InstancedMesh => 'isInstancedMesh' in mesh;
const isPosed = (mesh: Mesh) => 'isSkinnedMesh' in mesh || mesh.morphTargetInfluences?.some(Boolean);

function placesOf(mesh: Mesh): Matrix4[] {
    if (!isInstanced(mesh)) return [mesh.matrixWorld];

    return Array.from({ length: mesh.count }, (_, instance) => {
        const matrix = new Matrix4();
        mesh.getMatrixAt(instance, matrix);
        return matrix.premultiply(mesh.matrixWorld);
    });
}

/**
 * Copies all visible meshes of an object, such as a loaded glTF scene, as one mesh in world space and in
 * their present pose. Its triangles' materials count into `materials`, where each stands once.
 */
export function fromObject(root: Object3D): { mesh: MeshInput; materials: Material[] } {
    const numbers = new Map<Material, number>();
    const parts: Part[] = [];

    const numberOf = (material: Material) => {
        const number = numbers.get(material) ?? numbers.size;
        numbers.set(material, number);
        return number;
    };

    checkHas(root, 'isObject3D', 'root', 'an Object3D, such as a Mesh or gltf.scene');
    root.parent?.updateWorldMatrix(true, false);
    root.updateMatrixWorld(true);
    root.traverseVisible((object) => {
        if (!isMesh(object) || vertexCountOf(object.geometry) === 0) return;

        const own = [object.material].flat().map(numberOf);
        const materialOf = (index: number) => own[index] ?? own[0] ?? 0;
        const posed = isPosed(object) ? object : undefined;

        for (const matrix of placesOf(object))
            parts.push({ geometry: object.geometry, matrix, materialOf, posed });
    });
    return { mesh: join(parts), materials: [...numbers.keys()] };
}

/**
 * A geometry with one group for each material. It shares the mesh's arrays, whose triangles it sorts.
 * Its positions count from `mesh.origin`, so place it there.
 */
export function toGeometry(mesh: ScreeMesh): BufferGeometry {
    const geometry = new BufferGeometry();

    checkHas(mesh, 'positions', 'mesh', 'a mesh from scree, such as piece.mesh()');

    for (const { start, count, material } of groupByMaterial(mesh)) geometry.addGroup(start, count, material);

    geometry.setIndex(new BufferAttribute(mesh.indices, 1));
    geometry.setAttribute('position', new BufferAttribute(mesh.positions, 3));
    geometry.setAttribute('normal', new BufferAttribute(mesh.normals ?? facingZ(mesh.vertexCount), 3));
    geometry.setAttribute('uv', new BufferAttribute(mesh.uvs, 2));
    if (mesh.colors) geometry.setAttribute('color', new BufferAttribute(mesh.colors, 4, true));

    return geometry;
}

function facingZ(vertexCount: number): Float32Array {
    const normals = new Float32Array(3 * vertexCount);
    for (let z = 2; z < normals.length; z += 3) normals[z] = 1;
    return normals;
}

/** three.js would leave out the faces of a missing material without a word. */
function checkMaterials({ groups }: BufferGeometry, materials: Material[]): void {
    for (const { materialIndex = 0 } of groups) {
        if (!materials[materialIndex]) {
            throw new RangeError(`The piece has faces of material ${materialIndex}, which materials lacks.`);
        }
    }
}

/** A piece in its place, with its origin at its centre of mass, as a rigid body wants it. */
export function toMesh<Materials extends Material | Material[]>(
    piece: Piece,
    materials: Materials,
): Mesh<BufferGeometry, Materials> {
    checkHas(piece, 'center', 'piece', 'one piece');

    const mesh = new Mesh(toGeometry(piece.mesh({ origin: piece.center })), materials);

    if (Array.isArray(materials)) checkMaterials(mesh.geometry, materials);
    mesh.position.copy(piece.center);
    return mesh;
}
