// Plays steps, each [name, options], through the package, and answers them as native/ does.

import {createScree} from 'scree';

const FNV_PRIME = 16777619;

// A checksum of all the arrays that a user gets, which a world's hash leaves out.
class Digest {
    digest = 0;
    triangles = 0;

    #add(...arrays) {
        for (const array of arrays.filter(Boolean)) {
            for (const byte of new Uint8Array(array.buffer, array.byteOffset, array.byteLength))
                this.digest = Math.imul(this.digest ^ byte, FNV_PRIME) >>> 0;
        }
    }

    addMesh({origin, positions, normals, uvs, indices, materials, triangleCount}) {
        this.#add(Float64Array.of(origin.x, origin.y, origin.z), positions, normals, uvs, indices, materials);
        this.triangles += triangleCount;
    }

    addPiece(piece) {
        const {volume, center, inertia} = piece;

        this.addMesh(piece.mesh());
        this.#add(Float64Array.of(volume, center.x, center.y, center.z, ...inertia));
        piece.collider()?.hulls.forEach(hull => this.#add(hull.points));
    }
}

function answerWith(hash, pieces, meshes = []) {
    const total = new Digest();

    pieces.forEach(piece => total.addPiece(piece));
    meshes.forEach(mesh => total.addMesh(mesh));
    return {hash, ...total, pieces: pieces.length};
}

const saddle = (x, y, z) => y - x * z / 97;

// Each object is the last of its kind that a step made. Each public method is a step.
class Player {
    #scree;
    #feed;
    #last = {};

    constructor(scree) {
        this.#scree = scree;
    }

    #takeWorld(world) {
        this.#last.world = world;
        this.#feed = world.createFeed();
    }

    createMap(options) {
        this.#takeWorld(this.#scree.createMap(options));
    }

    scatter(options) {
        this.#last.world.scatter(options);
    }

    createLevel(options) {
        this.#takeWorld(this.#scree.createLevel(options));
    }

    addBrush(brush) {
        this.#last.world.addBrush(brush);
    }

    moveBrush({id, transform}) {
        this.#last.world.changeBrush(id, {transform});
    }

    removeBrush({id}) {
        this.#last.world.removeBrush(id);
    }

    createTerrain({field, ...options}) {
        this.#takeWorld(this.#scree.createTerrain({field: field === 'saddle' ? saddle : field, ...options}));
    }

    setViewer(viewer) {
        this.#last.world.setViewer(0, viewer);
    }

    setAnchor({box}) {
        this.#last.world.setAnchor(0, box);
    }

    protect({material}) {
        this.#last.world.setMaterial(material, {indestructible: true});
    }

    edit(edit) {
        this.#last.world.edit(edit);
    }

    update() {
        const loose = this.#last.world.update().flatMap(result => result.pieces);
        const meshes = this.#feed.read().flatMap(change => change.mesh ?? []);

        return answerWith(this.#last.world.hash(), loose, meshes);
    }

    createSolid({thickness, ...mesh}) {
        this.#last.solid = this.#scree.createSolid(mesh, {thickness});
    }

    solidFromWorld() {
        this.#last.solid = this.#last.world.toSolid();
    }

    solidFromPiece({index}) {
        this.#last.solid = this.#last.pieces.pieces[index].toSolid();
    }

    decompose(options) {
        this.#last.solid.decompose(options);
    }

    createPattern({solid, ...options}) {
        this.#last.pattern = this.#scree.createPattern(solid ? {solid: this.#last.solid, ...options} : options);
    }

    fracture(options) {
        this.#last.pieces = this.#last.solid.fracture(this.#last.pattern, options);
        return this.describePieces();
    }

    describePieces() {
        return answerWith(this.#last.pieces.hash(), this.#last.pieces.pieces);
    }

    createStructure({anchor, ...options}) {
        this.#last.structure = this.#last.solid.toStructure({anchors: [anchor], ...options});
    }

    hit(impact) {
        const {structure} = this.#last;

        structure.hit(impact);
        const debris = structure.update().debris.map(({piece}) => piece);
        return answerWith(structure.hash(), debris);
    }

    save({object}) {
        return {bytes: [...this.#last[object].save()]};
    }

    load({bytes}) {
        const save = Uint8Array.from(bytes);
        const kind = this.#scree.saveKind(save);
        const loaded = this.#scree[`load${kind[0].toUpperCase()}${kind.slice(1)}`](save);

        if (['map', 'level', 'terrain'].includes(kind))
            this.#takeWorld(loaded);
        else
            this.#last[kind] = loaded;
    }
}

export async function playInPackage(steps) {
    const scree = await createScree();
    const player = new Player(scree);

    try {
        // By way of JSON, which the native side reads, and which has no negative zero.
        return JSON.parse(JSON.stringify(steps)).map(([name, options]) => player[name](options) ?? {});
    } finally {
        scree.dispose();
    }
}
