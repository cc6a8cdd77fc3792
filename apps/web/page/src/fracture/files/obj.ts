/* Wavefront OBJ: the faces, with their normals, UVs and vertex colours.

   three.js's own loader is not used. It drops all faces of an object that has one loose edge, cuts concave
   faces into fans, and answers a damaged file with NaNs and no line number. */

import { BufferGeometry, Color, Float32BufferAttribute, Mesh, SRGBColorSpace, Vector3 } from 'three';

import { decodeText, plainSurface } from './plain.js';
import { triangulate } from './triangulate.js';

interface Vertex {
    point: Vector3;
    color: Color | undefined;
}

const WHITE = new Color();

/** OBJ counts from 1, or back from the last so far. */
function lookUp<Item>(items: Item[], word: string | undefined): Item | undefined {
    const index = Number(word);
    return index < 0 ? items[items.length + index] : items[index - 1];
}

class ObjReader {
    private readonly vertices: Vertex[] = [];
    private readonly normals: number[][] = [];
    private readonly uvs: number[][] = [];
    private readonly corners = { position: [] as number[], normal: [] as number[], uv: [] as number[] };
    private readonly cornerColors: number[] = [];

    read([keyword, ...words]: string[], line: number): void {
        // A damaged normal or UV is not worth a refusal, and scree makes a normal where it finds zero.
        const numbers = (count: number) => Array.from({ length: count }, (_, at) => Number(words[at]) || 0);

        if (keyword === 'v') this.vertex(words.map(Number), line);
        if (keyword === 'vn') this.normals.push(numbers(3));
        if (keyword === 'vt') this.uvs.push(numbers(2));
        if (keyword === 'f') this.face(words, line);
    }

    private vertex([x = NaN, y = NaN, z = NaN, r = NaN, g = NaN, b = NaN]: number[], line: number): void {
        if (!Number.isFinite(x + y + z)) throw new Error(`The vertex on line ${line} is not three numbers.`);

        const color = Number.isFinite(r + g + b) ? new Color().setRGB(r, g, b, SRGBColorSpace) : undefined;
        this.vertices.push({ point: new Vector3(x, y, z), color });
    }

    private face(words: string[], line: number): void {
        const polygon = words.map((word) => {
            const [vertexWord, uvWord, normalWord] = word.split('/');
            const vertex = lookUp(this.vertices, vertexWord);

            if (!vertex) throw new Error(`The face on line ${line} names a vertex that does not exist.`);
            return { ...vertex, uv: lookUp(this.uvs, uvWord), normal: lookUp(this.normals, normalWord) };
        });

        for (const { point, color = WHITE, uv = [0, 0], normal = [0, 0, 0] } of triangulate(polygon)) {
            this.corners.position.push(point.x, point.y, point.z);
            this.corners.normal.push(...normal);
            this.corners.uv.push(...uv);
            this.cornerColors.push(color.r, color.g, color.b);
        }
    }

    toMesh(): Mesh {
        const hasColors = this.vertices.some((vertex) => vertex.color);
        const geometry = new BufferGeometry()
            .setAttribute('position', new Float32BufferAttribute(this.corners.position, 3))
            .setAttribute('normal', new Float32BufferAttribute(this.corners.normal, 3))
            .setAttribute('uv', new Float32BufferAttribute(this.corners.uv, 2));

        if (hasColors) geometry.setAttribute('color', new Float32BufferAttribute(this.cornerColors, 3));
        return new Mesh(geometry, plainSurface(hasColors));
    }
}

export function readObj(bytes: ArrayBuffer): { object: Mesh } {
    const reader = new ObjReader();
    const lines = decodeText(bytes).split(/\r\n|\n|\r/);
    let statement = '';

    for (const [index, line] of [...lines, ''].entries()) {
        const text = line.replace(/#.*/s, '').trimEnd();

        if (text.endsWith('\\')) {
            statement += `${text.slice(0, -1)} `;
        } else {
            reader.read((statement + text).trim().split(/\s+/), index + 1);
            statement = '';
        }
    }
    return { object: reader.toMesh() };
}
