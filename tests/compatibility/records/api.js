// Describes the public headers as a record, and holds them to the rules by which the API may grow.

import {readdirSync, readFileSync} from 'node:fs';
import {join} from 'node:path';
import {fileURLToPath} from 'node:url';

import {readHeaders} from '../../../apps/web/tools/headers.js';
import {findLosses} from './record.js';

export const INCLUDE_FOLDER = fileURLToPath(new URL('../../../include', import.meta.url));

// One target will do, whatever the machine: the layouts on all others follow from the same types and order.
const TARGET = '--target=x86_64-linux-gnu';

const LIBRARIES = {'io.h': 'libscree-io', 'gpu.h': 'libscree-gpu'};
const VERSION = 'constant SCREE_API_VERSION';
const RISING_CONSTANTS = [VERSION, 'constant SCREE_KERNEL_COUNT'];
const FIXED = 'never grows';

function readTexts(includeFolder) {
    const folder = join(includeFolder, 'scree');

    return readdirSync(folder).map(name => ({name, text: readFileSync(join(folder, name), 'utf8')}));
}

function describeFunction({name, result, parameters}, headers) {
    const header = headers.find(({text}) => new RegExp(`^SCREE_API [^(]*\\b${name}\\(`, 'm').test(text));
    const list = parameters.map(parameter => `${parameter.type} ${parameter.name}`).join(', ');
    const place = header ? `in ${LIBRARIES[header.name] ?? 'libscree'}` : 'not exported';

    return [`function ${name}`, `${result} (${list.replaceAll('* ', '*')}), ${place}`];
}

function describeStruct({name, size, fields}, headers) {
    const isFixed = headers.some(({text}) => text.includes(`Never grows. */\ntypedef struct ${name} {`));

    return [
        [`struct ${name}`, `${size} bytes, ${isFixed ? FIXED : 'may grow'}`],
        ...fields.map(field => [`field ${name}.${field.name}`, `${field.type} at ${field.offset}`]),
    ];
}

export function describeApi(includeFolder) {
    const headers = readTexts(includeFolder);
    const inclusions = headers.flatMap(({name}) => ['-include', `scree/${name}`]);
    const {macros, constants, types, structs, functions} = readHeaders(includeFolder, [TARGET, ...inclusions]);
    const isDefined = name => structs.some(struct => struct.name === name);

    return new Map([
        ...headers.map(({name}) => [`header scree/${name}`, 'public']),
        ...constants.map(({name, value}) => [`constant ${name}`, `${value}`]),
        ...macros.filter(({name}) => name !== 'SCREE_API').map(({name, text}) => [`constant ${name}`, text]),
        ...types.filter(({name}) => !isDefined(name)).map(({name, type}) => [`type ${name}`, type]),
        ...structs.flatMap(struct => describeStruct(struct, headers)),
        ...functions.map(declaration => describeFunction(declaration, headers)),
    ]);
}

const mayGrow = description => description?.endsWith('may grow') ?? false;
const offsetOf = description => Number(description.split(' at ')[1]);

// A struct's new size is judged by its new fields.
function isAllowed(thing, before, now) {
    if (RISING_CONSTANTS.includes(thing)) return Number(now) > Number(before);

    return thing.startsWith('struct ') && mayGrow(before) && parseInt(now) >= parseInt(before);
}

// A field in what was padding changes no size, but an older program leaves it unset.
function checkNewField(field, released, current) {
    const struct = /^field (\w+)\./.exec(field)[1];
    const before = released.get(`struct ${struct}`);
    const siblings = [...released].filter(([thing]) => thing.startsWith(`field ${struct}.`));

    if (before === undefined) return [];
    if (!mayGrow(before)) return `${field} is new in a struct that ${FIXED}`;

    if (siblings.some(([, description]) => offsetOf(description) >= offsetOf(current.get(field))))
        return `${field} is new, and not at the end`;

    return Number(current.get(VERSION)) > Number(released.get(VERSION))
        ? []
        : `${field} is new, so SCREE_API_VERSION must rise`;
}

// The structs that a field or a function holds by value, or points to under a plural name, as it does an array.
function listEmbedded(thing, description) {
    const [kind, , field] = thing.split(/[ .]/);
    const declarations = {field: description.replace(/at \d+$/, field), function: description}[kind] ?? '';

    return [...declarations.matchAll(/\b(scree_\w+)(?: \w|\[| \* ?\w+s\b)/g)].map(([, struct]) => struct);
}

function findUnfixedStructs(current) {
    return [...current].flatMap(([thing, description]) =>
        listEmbedded(thing, description)
            .filter(struct => mayGrow(current.get(`struct ${struct}`)))
            .map(struct => `${thing} nests ${struct} or takes an array of it, so that must say "Never grows."`),
    );
}

/** A sentence for each way in which `current` breaks a program that was made for `released`. */
export function findApiFaults(released, current) {
    const newFields = [...current.keys()].filter(thing => thing.startsWith('field ') && !released.has(thing));

    return [
        ...findLosses(released, current, isAllowed),
        ...newFields.flatMap(field => checkNewField(field, released, current)),
        ...findUnfixedStructs(current),
    ];
}
