/* One piece three times over: as scree holds it, as three.js draws it and as Rapier moves it.

   scree works in the model's own units and place throughout, so that the pieces can be saved as they are.
   Only the drawing and the body are scaled to the stage. */

import type { Piece, Solid } from 'scree';
import { Vector3 } from 'three';
import type { BufferGeometry, Material, Mesh } from 'three';

import type { Body } from '../shell/physics.js';

export type ShardMesh = Mesh<BufferGeometry, Material[]>;

export class Shard {
    private madeSolid: Solid | undefined;

    /** Takes over the piece. */
    constructor(
        readonly piece: Piece,
        readonly mesh: ShardMesh,
        readonly body: Body,
    ) {}

    get solid(): Solid {
        return (this.madeSolid ??= this.piece.toSolid());
    }

    toModel(onStage: Vector3): Vector3 {
        return this.mesh.worldToLocal(onStage.clone()).add(this.piece.center);
    }

    toStage(inModel: Piece['center']): Vector3 {
        return this.mesh.localToWorld(new Vector3().subVectors(inModel, this.piece.center));
    }

    followBody(): void {
        this.mesh.position.copy(this.body.translation());
        this.mesh.quaternion.copy(this.body.rotation());
    }

    dispose(): void {
        this.mesh.removeFromParent();
        this.mesh.geometry.dispose();
        this.madeSolid?.dispose();
        this.piece.dispose();
    }
}
