/* What comes loose from a world: it falls, lies for a moment and shrinks away.

   Each piece carries a region of a collision feed along, so Rapier only ever holds the ground near one. */

import { Map2D, Terrain } from 'scree';
import type { ChunkId, Collider, CollisionFeed, Mesh, Piece, World } from 'scree';
import { Group, MathUtils, Quaternion, Vector3 } from 'three';

import type { Body, Physics } from '../shell/physics.js';
import { toPrism } from './prisms.js';
import type { Skin, SkinMesh } from './skin.js';

const MOST_PIECES = 64;
const LIFE_SECONDS = 6;
const SHRINK_SECONDS = 0.6;
const LOOK_AHEAD = 3; // further than a piece falls in a frame
const GRAVITY_SCALE = 1.8; // the worlds are seen from afar, where true gravity looks slow
const ANGULAR_DAMPING = 0.3;
const NUDGE_SPIN = 0.35; // so that a tower that is cut level still topples

interface Rock {
    readonly mesh: SkinMesh;
    readonly body: Body;
    readonly radius: number;
    age: number;
}

export class Rubble {
    readonly group = new Group();

    /** By the index of its region. */
    private readonly rocks = new Map<number, Rock>();
    private readonly ground = new Map<ChunkId, Body>();
    private readonly feed: CollisionFeed;
    private nextRegion = 0;

    constructor(
        private readonly world: World,
        private readonly skin: Skin,
        private readonly physics: Physics,
    ) {
        this.feed = world.createCollisionFeed();
    }

    get isEmpty(): boolean {
        return this.rocks.size === 0;
    }

    /** It copies what it needs of the piece. The oldest makes way once there are too many. */
    add(piece: Piece): void {
        const mesh = this.skin.draw(piece.mesh({ origin: piece.center }));
        const body = this.addBody(piece.collider({ origin: piece.center }), mesh.position);
        const spin = new Vector3().randomDirection();

        if (this.world instanceof Map2D) {
            body.setEnabledTranslations(true, true, false, false);
            body.setEnabledRotations(false, false, true, false);
            spin.set(0, 0, spin.z);
        }
        body.setGravityScale(GRAVITY_SCALE, false);
        body.setAngularDamping(ANGULAR_DAMPING);
        this.physics.push(body, new Vector3(), spin.setLength(NUDGE_SPIN));

        mesh.geometry.computeBoundingSphere();
        const ball = mesh.geometry.boundingSphere;
        const region = this.nextRegion++ % MOST_PIECES;

        this.remove(region);
        this.rocks.set(region, { mesh, body, radius: ball ? ball.center.length() + ball.radius : 0, age: 0 });
        this.group.add(mesh);
        this.moveRegions();
    }

    /** The world's next update brings the ground for the step after this one. */
    step(seconds: number): void {
        this.followGround();
        this.physics.advance(seconds, () => undefined);

        for (const [region, rock] of this.rocks) {
            rock.age += seconds;
            rock.mesh.position.copy(rock.body.translation());
            rock.mesh.quaternion.copy(rock.body.rotation());
            rock.mesh.scale.setScalar(MathUtils.smoothstep(LIFE_SECONDS - rock.age, 0, SHRINK_SECONDS));

            if (rock.age >= LIFE_SECONDS) this.remove(region);
        }
        this.moveRegions();
    }

    clear(): void {
        for (const region of this.rocks.keys()) this.remove(region);
    }

    dispose(): void {
        this.clear();
        for (const body of this.ground.values()) this.physics.remove(body);
        this.feed.dispose();
    }

    private addBody(collider: Collider | undefined, position: Vector3): Body {
        const hulls = collider?.hulls ?? [];

        return this.physics.add(
            this.world instanceof Map2D ? hulls.map(toPrism) : hulls,
            1,
            position,
            new Quaternion(),
        );
    }

    /** A terrain has no hulls, and collides as its surface. */
    private addGround(chunk: ChunkId, mesh: Mesh): Body | undefined {
        if (this.world instanceof Terrain)
            return mesh.triangleCount > 0 ? this.physics.addSurface(mesh) : undefined;

        const collider = this.world.collider(chunk);
        return collider.hulls.length > 0
            ? this.addBody(collider, new Vector3().copy(collider.origin))
            : undefined;
    }

    private followGround(): void {
        for (const { chunk, mesh } of this.feed.read()) {
            const stale = this.ground.get(chunk);
            if (stale) this.physics.remove(stale);

            const body = mesh && this.addGround(chunk, mesh);
            if (body) this.ground.set(chunk, body);
            else this.ground.delete(chunk);
        }
    }

    private moveRegions(): void {
        for (const [region, { mesh, radius }] of this.rocks) {
            const reach = radius + LOOK_AHEAD;

            this.feed.setRegion(region, {
                min: mesh.position.clone().subScalar(reach),
                max: mesh.position.clone().addScalar(reach),
            });
        }
    }

    private remove(region: number): void {
        const rock = this.rocks.get(region);
        if (!rock) return;

        this.rocks.delete(region);
        this.feed.setRegion(region, null);
        this.physics.remove(rock.body);
        rock.mesh.discard();
    }
}
