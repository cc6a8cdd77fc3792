// The exception for what the library refuses.

import { Choice } from './binding/choice.js';
import * as c from './generated/constants.js';

export type ErrorCode =
    | 'invalid-argument'
    | 'out-of-range'
    | 'out-of-memory'
    | 'bad-data'
    | 'bad-state'
    | 'unsupported'
    | 'version-mismatch';

/** A call that fails leaves its object as it was. Wrong types and lengths are TypeError and RangeError. */
export class ScreeError extends Error {
    override readonly name = 'ScreeError';
    readonly code: ErrorCode;

    /** The index of the offending point, ring or brush, where there is one. */
    readonly element: number | undefined;

    constructor(code: ErrorCode, message: string, details: { element?: number; cause?: unknown } = {}) {
        super(message, 'cause' in details ? { cause: details.cause } : undefined);
        this.code = code;
        this.element = details.element;
    }
}

const CODES = new Choice<ErrorCode>({
    'invalid-argument': c.SCREE_INVALID_ARGUMENT,
    'out-of-range': c.SCREE_OUT_OF_RANGE,
    'out-of-memory': c.SCREE_OUT_OF_MEMORY,
    'bad-data': c.SCREE_BAD_DATA,
    'bad-state': c.SCREE_BAD_STATE,
    unsupported: c.SCREE_UNSUPPORTED,
    'version-mismatch': c.SCREE_VERSION_MISMATCH,
});

/** Spells the fields that a message names, such as min_volume, as the package does. */
function respell(message: string): string {
    return message.replace(/\b(?!scree_)[a-z]+(?:_[a-z]+)+\b/g, (field) =>
        field.replace(/_(.)/g, (_, letter: string) => letter.toUpperCase()),
    );
}

/** @internal */
export function errorFrom(record: { code: number; element: number; message: number[] }): ScreeError {
    const text = String.fromCharCode(...record.message.slice(0, record.message.indexOf(0)));
    const element = record.element < 0 ? undefined : record.element;

    return new ScreeError(CODES.nameOf(record.code), respell(text), { element });
}
