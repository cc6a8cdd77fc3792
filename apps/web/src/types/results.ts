// What an edit did.

import type { Piece } from '../piece.js';
import type { Box } from './geometry.js';

/** Area in a map, and volume in other worlds. */
export interface Amount {
    material: number;
    removed: number;
    added: number;
}

export interface EditResult {
    /** The id that `edit` returned. */
    edit: number;
    hasChanged: boolean;
    bounds: Box;
    amounts: Amount[];
    /** What came loose. The world disposes of them in its next update or restore: retain those you keep. */
    pieces: Piece[];
}
