// Seeded random numbers, and the edits that are drawn from them.

const MODULUS = 2 ** 31 - 1;
const MULTIPLIER = 48271; // Park and Miller's

export const times = (count, make) => Array.from({length: count}, (_, index) => make(index));

export class Dice {
    #state;

    constructor(seed) {
        this.#state = (seed + 1) * MULTIPLIER ** 2 % MODULUS;
    }

    between(low, high) {
        this.#state = this.#state * MULTIPLIER % MODULUS;
        return low + (high - low) * this.#state / MODULUS;
    }

    // Both ends included.
    whole(low, high) {
        return Math.floor(this.between(low, high + 1));
    }

    pick(choices) {
        return choices[this.whole(0, choices.length - 1)];
    }

    near(center, reach) {
        return center.map(coordinate => coordinate + this.between(-reach, reach));
    }

    // A sphere, a box or a capsule. Half lie on whole numbers, where surfaces coincide and ties must be broken.
    shape(center, reach, size) {
        const settle = this.pick([Math.round, value => value]);
        const at = this.near(center, reach).map(settle);
        const to = at.map(coordinate => settle(coordinate + this.between(1, size)));
        const radius = settle(this.between(1, size));

        return this.pick([{shape: 'sphere', at, radius}, {shape: 'box', at, to}, {shape: 'capsule', at, to, radius}]);
    }
}
