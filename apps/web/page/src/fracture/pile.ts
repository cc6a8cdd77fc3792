/* A model on the stage, and all the pieces that have come of it. */

import type { Piece, Scree, Solid, SolidInfo } from 'scree';
import { toMesh } from 'scree/three';
import { Box3, Group, Mesh, Quaternion, Vector3 } from 'three';
import type { Material, Raycaster } from 'three';

import type { Physics } from '../shell/physics.js';
import type { Readout } from '../shell/readout.js';
import { strike } from './blow.js';
import type { Blow } from './blow.js';
import { kickOf } from './burst.js';
import type { Burst } from './burst.js';
import { disposeMaterial } from './model.js';
import type { Model } from './model.js';
import { longestSide } from './prepare.js';
import type { Prepared } from './prepare.js';
import { Shard } from './shard.js';
import type { ShardMesh } from './shard.js';

/* A model is scaled to meet one of these, and to exceed neither. */
const STAGE_SIDE = 2;
const STAGE_DIAGONAL = 2.7;

const MOST_PIECES = 1200;

export interface PileTools {
    readonly scree: Scree;
    readonly physics: Physics;
    readonly readout: Readout;

    /** Draws each piece a second time, while it is visible. */
    readonly wire: Material;
}

export class Pile {
    readonly model: Model;
    readonly group = new Group();
    readonly shards = new Set<Shard>();

    /** The model's, and last that of the cut faces. */
    readonly materials: Material[];
    readonly whole: SolidInfo;

    /** The model's longest side, in its own units. */
    readonly size: number;

    /** From the model's units to the stage's. */
    private readonly scale: number;
    private readonly solid: Solid;
    private readonly upright = new Quaternion();
    private readonly home: Vector3;

    /** If this throws, the stage is as it was. */
    constructor(
        private readonly tools: PileTools,
        { model, materials, save, repairMs, hullsMs }: Prepared,
    ) {
        this.model = model;
        this.solid = tools.scree.loadSolid(save);
        this.materials = [...materials, model.inside];
        this.whole = this.solid.info();

        tools.readout.clearTimes();
        tools.readout.record('Repair', repairMs);
        tools.readout.record('Convex hulls', hullsMs);

        if (model.isZUp) this.upright.setFromAxisAngle(new Vector3(1, 0, 0), -Math.PI / 2);
        const fromCenter = (point: Piece['center']) =>
            new Vector3().subVectors(point, this.whole.center).applyQuaternion(this.upright);
        const box = new Box3().setFromPoints([this.whole.bounds.min, this.whole.bounds.max].map(fromCenter));

        this.size = longestSide(box);
        this.scale = Math.min(STAGE_SIDE / this.size, STAGE_DIAGONAL / box.min.distanceTo(box.max));
        this.home = box.getCenter(new Vector3()).setY(box.min.y).multiplyScalar(-this.scale);
        this.reset();
    }

    get triangleCount(): number {
        let corners = 0;
        for (const { mesh } of this.shards) corners += mesh.geometry.index?.count ?? 0;
        return corners / 3;
    }

    /** Makes the model whole again, standing on the middle of the floor. */
    reset(): void {
        const piece = this.solid.toPiece();

        for (const shard of this.shards) this.remove(shard);
        this.add(piece, this.draw(piece, this.home, this.upright));
    }

    pick(pointer: Raycaster): { shard: Shard; point: Vector3 } | undefined {
        const shards = [...this.shards];
        const meshes = shards.map((shard) => shard.mesh);

        this.group.updateMatrixWorld();
        const [hit] = pointer.intersectObjects(meshes, false);
        const shard = shards.find(({ mesh }) => mesh === hit?.object);
        return hit && shard && { shard, point: hit.point };
    }

    /** Puts the pieces in the place of the one that was hit, and sends them away from the blow. */
    shatter(blow: Blow, direction: Vector3): void {
        const { scree, readout } = this.tools;
        const parent = blow.shard;

        if (this.shards.size + blow.cells > MOST_PIECES) {
            throw new Error(`This page simulates about ${MOST_PIECES} pieces at most. Reset to start again.`);
        }

        const fracture = strike(scree, blow, this.materials.length - 1, readout);
        const pieces = fracture.pieces.map((piece) => piece.retain());
        fracture.dispose();

        const place = (piece: Piece) =>
            this.draw(piece, parent.toStage(piece.center), parent.mesh.quaternion);
        const drawn = readout.time('To three.js', () =>
            pieces.map((piece) => ({ piece, mesh: place(piece) })),
        );
        const shards = readout.time('To Rapier', () => drawn.map(({ piece, mesh }) => this.add(piece, mesh)));

        const burst: Burst = {
            impact: parent.toStage(blow.at),
            direction,
            middle: parent.mesh.position,
            isCrater: pieces.some((piece) => piece.isRemainder),
        };
        for (const shard of shards) this.launch(shard, parent, burst);
        this.remove(parent);
    }

    dispose(): void {
        for (const shard of this.shards) this.remove(shard);
        this.materials.forEach(disposeMaterial);
        this.group.removeFromParent();
        this.solid.dispose();
    }

    private draw(piece: Piece, position: Vector3, rotation: Quaternion): ShardMesh {
        const mesh = toMesh(piece, this.materials);

        mesh.position.copy(position);
        mesh.quaternion.copy(rotation);
        mesh.scale.setScalar(this.scale);
        mesh.castShadow = mesh.receiveShadow = true;
        return mesh.add(new Mesh(mesh.geometry, this.tools.wire));
    }

    private add(piece: Piece, mesh: ShardMesh): Shard {
        const hulls = piece.collider({ origin: piece.center })?.hulls ?? [];
        const shard = new Shard(
            piece,
            mesh,
            this.tools.physics.add(hulls, this.scale, mesh.position, mesh.quaternion),
        );

        this.group.add(mesh);
        this.shards.add(shard);
        return shard;
    }

    private launch({ piece, mesh, body }: Shard, parent: Shard, burst: Burst): void {
        const velocity = new Vector3().copy(parent.body.velocityAtPoint(mesh.position));
        const spin = new Vector3().copy(parent.body.angvel());

        if (!piece.isRemainder) {
            const kick = kickOf(burst, mesh.position);
            velocity.add(kick.velocity);
            spin.add(kick.spin);
            if (burst.isCrater) this.tools.physics.slip(body);
        }
        this.tools.physics.push(body, velocity, spin);
    }

    private remove(shard: Shard): void {
        this.shards.delete(shard);
        this.tools.physics.remove(shard.body);
        shard.dispose();
    }
}
