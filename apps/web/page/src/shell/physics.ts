/* Rigid bodies, in Rapier. scree's hulls go in as they are: Rapier computes none of its own. */

import * as Rapier from '@dimforge/rapier3d-compat';
import type { Hull, Mesh } from 'scree';
import type { Quaternion, Vector3 } from 'three';

export type Body = Rapier.RigidBody;

const GRAVITY = { x: 0, y: -9.81, z: 0 };
const STEP_SECONDS = 1 / 60;
const MOST_STEPS_A_FRAME = 3; // a slow machine gets slow motion rather than ever longer frames
const FLOOR_REACH = 200;
const FLOOR_DEPTH = 10;
const FRICTION = 0.8;
const RESTITUTION = 0.12;
const LINEAR_DAMPING = 0.15;
const ANGULAR_DAMPING = 1.5; // stands in for rolling resistance
const CRUMB_RADIUS = 0.01;

/* A heap of thin shards can tremble for ever, and keep the page drawing. All has landed long before this. */
const STEPS_UNTIL_REST = 5 / STEP_SECONDS;

/* Rapier's groups: those that a collider is in, and in the low half those that it meets. The floor is in all. */
const MEETS_ALL = 0x0002_ffff;
const MEETS_ONLY_FLOOR = 0x0002_0001;
const SLIP_STEPS = 0.2 / STEP_SECONDS;

function setGroups(body: Body, groups: number): void {
    for (let index = 0; index < body.numColliders(); index++) body.collider(index).setCollisionGroups(groups);
}

export class Physics {
    /** Two calls of `init` that overlap make two instances, and the second wipes out the worlds of the first. */
    private static started: Promise<void> | undefined;

    private readonly world = new Rapier.World(GRAVITY);
    private secondsOwed = 0;
    private stepsLeftAlone = 0;
    private readonly slipStepsLeft = new Map<Body, number>();

    private constructor() {
        this.world.timestep = STEP_SECONDS;
    }

    static async create(): Promise<Physics> {
        await (Physics.started ??= Rapier.init());
        return new Physics();
    }

    /** Ground at y = 0. */
    addFloor(): void {
        const floor = Rapier.ColliderDesc.cuboid(FLOOR_REACH, FLOOR_DEPTH, FLOOR_REACH);

        this.world.createCollider(floor.setTranslation(0, -FLOOR_DEPTH, 0).setFriction(FRICTION));
    }

    /** Ground of any shape, which never moves. */
    addSurface({ positions, indices, origin }: Mesh): Body {
        const body = this.world.createRigidBody(
            Rapier.RigidBodyDesc.fixed().setTranslation(origin.x, origin.y, origin.z),
        );

        this.attach(body, Rapier.ColliderDesc.trimesh(positions, indices));
        return body;
    }

    /** A body that stands still until it is loosened. Its hulls are scaled about its origin. */
    add(hulls: Hull[], scale: number, position: Vector3, rotation: Quaternion): Body {
        const body = this.world.createRigidBody(
            Rapier.RigidBodyDesc.fixed()
                .setTranslation(position.x, position.y, position.z)
                .setRotation(rotation)
                .setLinearDamping(LINEAR_DAMPING)
                .setAngularDamping(ANGULAR_DAMPING),
        );

        for (const { points, indices } of hulls) {
            const scaled = points.map((coordinate) => scale * coordinate);
            this.attach(body, Rapier.ColliderDesc.convexMesh(scaled, indices));
        }
        if (body.numColliders() === 0) this.attach(body, Rapier.ColliderDesc.ball(CRUMB_RADIUS));
        return body;
    }

    private attach(body: Body, shape: Rapier.ColliderDesc | null): void {
        shape?.setFriction(FRICTION).setRestitution(RESTITUTION).setCollisionGroups(MEETS_ALL);
        if (shape) this.world.createCollider(shape, body);
    }

    loosen(body: Body): void {
        body.setBodyType(Rapier.RigidBodyType.Dynamic, true);
        this.stepsLeftAlone = 0;
    }

    push(body: Body, velocity: Vector3, spin: Vector3): void {
        this.loosen(body);
        body.setLinvel(velocity, true);
        body.setAngvel(spin, true);
    }

    /** For a moment the body meets only the floor, so that it can leave a hole that fits it exactly. */
    slip(body: Body): void {
        setGroups(body, MEETS_ONLY_FLOOR);
        this.slipStepsLeft.set(body, SLIP_STEPS);
    }

    private countDownSlips(): void {
        for (const [body, steps] of this.slipStepsLeft) {
            this.slipStepsLeft.set(body, steps - 1);
            if (steps > 1) continue;

            setGroups(body, MEETS_ALL);
            this.slipStepsLeft.delete(body);
        }
    }

    remove(body: Body): void {
        this.slipStepsLeft.delete(body);
        this.world.removeRigidBody(body);
        this.stepsLeftAlone = 0;
    }

    get isAtRest(): boolean {
        const isAwake = (body: Body) => body.isDynamic() && !body.isSleeping();

        return this.stepsLeftAlone >= STEPS_UNTIL_REST || !this.world.bodies.getAll().some(isAwake);
    }

    /** Takes the whole steps that are due, and returns how many. */
    advance(seconds: number, beforeStep: () => void): number {
        this.secondsOwed = Math.min(this.secondsOwed + seconds, MOST_STEPS_A_FRAME * STEP_SECONDS);

        // Rounding keeps a display of the same rate at one step a frame, though its clock jitters.
        const steps = Math.round(this.secondsOwed / STEP_SECONDS);
        this.secondsOwed -= steps * STEP_SECONDS;

        for (let step = 0; step < steps; step++) {
            beforeStep();
            this.world.step();
            this.countDownSlips();
            this.stepsLeftAlone++;
        }
        return steps;
    }
}
