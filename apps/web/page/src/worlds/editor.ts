/* A world on the stage. It applies changes and times them, draws what they touched, and takes them back. */

import { Map2D } from 'scree';
import type { Snapshot, World } from 'scree';
import { Group } from 'three';

import type { Physics } from '../shell/physics.js';
import type { Readout } from '../shell/readout.js';
import { Chunks } from './chunks.js';
import { Rubble } from './rubble.js';
import type { Skin } from './skin.js';

const MOST_UNDO_STEPS = 100;

export class Editor<Kind extends World> {
    readonly group = new Group();

    private readonly chunks: Chunks;
    private readonly rubble: Rubble;
    private readonly start: Snapshot;
    private readonly steps: Snapshot[] = [];
    private isInStroke = false;
    private looseCount = 0;

    /** Takes over the world, and applies what it has queued. */
    constructor(
        readonly world: Kind,
        skin: Skin,
        physics: Physics,
        private readonly readout: Readout,
    ) {
        this.chunks = new Chunks(world, skin);
        this.rubble = new Rubble(world, skin, physics);
        this.group.add(this.chunks.group, this.rubble.group);

        this.time('Load', () => world.update());
        this.start = world.snapshot();
        this.redraw();
    }

    /** Runs `queue` and an update, under the operation's name. All until `endStroke` is one step to undo. */
    apply(operation: string, queue: () => void): void {
        const before = this.isInStroke ? undefined : this.world.snapshot();

        try {
            const results = this.time(operation, () => {
                queue();
                return this.world.update();
            });

            // Changes to brushes have no results.
            const isChanged = results.length === 0 || results.some((result) => result.hasChanged);
            if (before && isChanged) this.remember(before);

            for (const piece of results.flatMap((result) => result.pieces)) {
                this.rubble.add(piece);
                this.looseCount++;
            }
        } catch (error) {
            this.world.discard();
            throw error;
        } finally {
            if (before !== this.steps.at(-1)) before?.dispose();
        }
        this.redraw();
    }

    endStroke(): void {
        this.isInStroke = false;
    }

    undo(): void {
        const step = this.steps.pop();
        if (!step) return;

        this.restore('Undo', step);
        step.dispose();
    }

    /** It can be undone. */
    reset(): void {
        this.remember(this.world.snapshot());
        this.looseCount = 0;
        this.restore('Reset', this.start);
    }

    /** An update with no edit, for a terrain that is still loading. */
    load(): void {
        this.time('Stream', () => this.world.update());
        this.redraw();
    }

    /** True while anything falls. */
    step(seconds: number): boolean {
        if (this.rubble.isEmpty) return false;

        this.world.update();
        if (this.chunks.follow() > 0) this.showFacts();
        this.rubble.step(seconds);
        return true;
    }

    dispose(): void {
        for (const snapshot of [this.start, ...this.steps]) snapshot.dispose();
        this.group.removeFromParent();
        this.rubble.dispose();
        this.chunks.dispose();
        this.world.dispose();
    }

    /** Only the latest operation is shown. */
    private time<Result>(operation: string, work: () => Result): Result {
        this.readout.clearTimes();
        return this.readout.time(operation, work);
    }

    private remember(snapshot: Snapshot): void {
        this.isInStroke = true;
        this.steps.push(snapshot);
        if (this.steps.length > MOST_UNDO_STEPS) this.steps.shift()?.dispose();
    }

    private restore(operation: string, snapshot: Snapshot): void {
        this.endStroke();
        this.rubble.clear();
        this.time(operation, () => this.world.restore(snapshot));
        this.redraw();
    }

    private redraw(): void {
        const redrawn = this.readout.time('To three.js', () => this.chunks.follow());

        this.readout.fact('Chunks redrawn', `${redrawn} of ${this.chunks.count}`);
        this.showFacts();
    }

    private showFacts(): void {
        const { amount } = this.world.info();

        this.readout.fact('Triangles', this.chunks.triangleCount);
        this.readout.fact(
            this.world instanceof Map2D ? 'Area' : 'Volume',
            amount > 0 ? Math.round(10 * amount) / 10 : '–',
        );
        this.readout.fact('Loose pieces', this.looseCount);
    }
}
