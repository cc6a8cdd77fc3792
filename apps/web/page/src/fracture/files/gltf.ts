/* glTF 2, through three.js's loader. The document is vetted before the loader acts on it, since the loader
   would fetch any address that it names, and wait for ever on nodes that hold each other. */

import type { Object3D } from 'three';
import { MeshoptDecoder } from 'three/addons/libs/meshopt_decoder.module.js';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import type { GLTFParser } from 'three/addons/loaders/GLTFLoader.js';

import { describeError } from '../../shell/messages.js';

/** As much of the document as is vetted. A damaged one may hold anything. */
interface GltfDocument {
    asset?: { version?: unknown };
    extensionsUsed?: unknown[];
    extensionsRequired?: unknown[];
    buffers?: { uri?: unknown }[];
    images?: { uri?: unknown; bufferView?: number; mimeType?: string }[];
    nodes?: { children?: unknown[] }[];
    scenes?: { nodes?: unknown[] }[];
}

/** A fault that is already put in words for the user. */
class Refusal extends Error {}

const GLB_MAGIC = 0x46546c67;
const GLB_HEADER_BYTES = 20; // with the head of the first chunk, which is the document
const WHITE_PIXEL =
    'data:image/png;base64,iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAAAAAA6fptVAAAACklEQVR4nGP4DwABAQEAsTj2FAAAAABJRU5ErkJggg==';

const isEmbedded = (uri: unknown): uri is string => typeof uri === 'string' && /^data:[^,\n]*,/.test(uri);

function documentBytes(bytes: ArrayBuffer): ArrayBuffer {
    const view = new DataView(bytes);
    if (bytes.byteLength < GLB_HEADER_BYTES || view.getUint32(0, true) !== GLB_MAGIC) return bytes;

    if (view.getUint32(4, true) < 2) throw new Refusal('It is glTF 1, and this page reads glTF 2.');
    if (view.getUint32(8, true) > bytes.byteLength) throw new Refusal('It is cut short.');
    return bytes.slice(GLB_HEADER_BYTES, GLB_HEADER_BYTES + view.getUint32(12, true));
}

/** Refuses what the loader would refuse in words meant for a programmer. */
function checkKind(bytes: ArrayBuffer): void {
    const text = new TextDecoder().decode(documentBytes(bytes));
    if (!text.trimStart().startsWith('{')) throw new Refusal('It is not a GLB file.');

    const { asset, extensionsUsed } = JSON.parse(text) as GltfDocument;
    if (!String(asset?.version).startsWith('2')) throw new Refusal('It is not glTF 2.');
    if (extensionsUsed?.includes('KHR_draco_mesh_compression')) {
        throw new Refusal('It is compressed with Draco. Export it again without that.');
    }
}

/** If no node has two parents and no root has one, no cycle can be reached. */
function checkTree({ nodes = [], scenes = [] }: GltfDocument): void {
    const children = nodes.flatMap((node) => node.children ?? []).map(String);
    const roots = scenes.flatMap((scene) => scene.nodes ?? []).map(String);
    const distinct = new Set(children);

    if (distinct.size < children.length || roots.some((root) => distinct.has(root))) {
        throw new Refusal('Its nodes do not form a tree.');
    }
}

async function canDecode(
    parser: GLTFParser,
    image: { uri?: unknown; bufferView?: number },
): Promise<boolean> {
    try {
        let contents: BlobPart;
        if (image.bufferView !== undefined) contents = await parser.loadBufferView(image.bufferView);
        else if (isEmbedded(image.uri)) contents = await (await fetch(image.uri)).blob();
        else return false;

        (await createImageBitmap(new Blob([contents]))).close();
        return true;
    } catch {
        return false;
    }
}

/** Changes the very document that the loader goes on to read. */
async function vet(parser: GLTFParser, remarks: Set<string>): Promise<void> {
    const document = parser.json as GltfDocument;

    if (document.buffers?.some(({ uri }) => uri !== undefined && !isEmbedded(uri))) {
        throw new Refusal('Its geometry is in another file. Export it as one GLB.');
    }
    checkTree(document);

    document.extensionsRequired = document.extensionsRequired?.filter(
        (name) => name !== 'KHR_texture_basisu',
    );
    const images = (document.images ?? []).map(async (image) => {
        if (await canDecode(parser, image)) return image;

        remarks.add('Textures that are in other files, or that the browser cannot decode, are left out.');
        return { uri: WHITE_PIXEL };
    });
    document.images = await Promise.all(images);
}

export async function readGltf(bytes: ArrayBuffer): Promise<{ object: Object3D; remarks: string[] }> {
    const remarks = new Set<string>();
    const loader = new GLTFLoader()
        .setMeshoptDecoder(MeshoptDecoder)
        .register((parser) => ({ name: 'vet', beforeRoot: () => vet(parser, remarks) }));

    try {
        checkKind(bytes);

        const { scene, scenes } = await loader.parseAsync(bytes, '');
        if (!scenes.includes(scene)) throw new Refusal('It holds no scene.');
        return { object: scene, remarks: [...remarks] };
    } catch (error) {
        if (error instanceof Refusal) throw error;
        throw new Error(`It is damaged (${describeError(error)}).`, { cause: error });
    }
}
