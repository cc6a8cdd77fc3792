// Runs the jobs of an update or a fracture one by one, so that the work can stop and go on in a later frame.

import { ScreeError } from '../error.js';

export class Rounds {
    #jobCount = 0;
    #nextJob = 0;

    /** To call when the work is abandoned, or at a commit, which runs whatever jobs are left. */
    reset(): void {
        this.#jobCount = 0;
    }

    /** Takes at least one step. Returns true once only the commit is left. */
    run(prepare: () => number, runJob: (index: number) => unknown, shouldStop: () => boolean): boolean {
        try {
            do {
                if (this.#nextJob < this.#jobCount) {
                    runJob(this.#nextJob++);
                } else {
                    this.#nextJob = 0;
                    this.#jobCount = prepare();

                    if (this.#jobCount === 0) return true;
                }
            } while (!shouldStop());

            return false;
        } catch (error) {
            // The commit must still be called. It cleans up, and reports the same failure.
            if (error instanceof ScreeError) return true;

            throw error;
        }
    }
}
