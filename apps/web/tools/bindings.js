// Turns what the headers declare into TypeScript: constants, a codec for each struct, and checked functions.
// A field or a parameter that changes in C then fails to compile wherever the package uses it.

const SCALARS = {
    _Bool: 'boolean',
    char: 'uint8',
    uint8_t: 'uint8',
    int32_t: 'int32',
    scree_status: 'int32',
    uint32_t: 'uint32',
    int64_t: 'int64',
    uint64_t: 'uint64',
    float: 'float32',
    double: 'float64',
};

// Other 64-bit fields are counts and small ids, which are read as numbers.
const FIELDS_THAT_USE_ALL_BITS = new Set(['chunk', 'user_data']);

// These are given in more forms than their fields, such as a point as an array.
const SHAPES = { scree_vec2: 'point2', scree_vec3: 'point3', scree_box: 'whole', scree_plane: 'whole' };

const camelCase = (name) =>
    name.replace(/^scree_/, '').replace(/_(\w)/g, (_, letter) => letter.toUpperCase());

function codecOf({ name, type }) {
    const [, element, length] = /^(.*?) ?\[(\d+)\]$/.exec(type) ?? [];

    if (element) return `codecs.array(${codecOf({ name, type: element })}, ${length})`;
    if (type.endsWith('*')) return 'codecs.address';
    if (type === 'uint64_t' && FIELDS_THAT_USE_ALL_BITS.has(name)) return 'codecs.bigUint64';
    if (type in SCALARS) return `codecs.${SCALARS[type]}`;
    if (type.startsWith('scree_')) return camelCase(type);
    if (type.includes('(*)')) return 'codecs.address';

    throw new Error(`the field ${name} has the type ${type}, which has no codec`);
}

// Reading is spelled out field by field, since an engine makes an object literal far faster than a loop can.
function writeStruct({ name, size, fields }) {
    const table = `${camelCase(name)}Fields`;
    const entries = fields.map((field) => `    ${camelCase(field.name)}: ${codecOf(field)},`);
    const offsets = fields.map((field) => `${camelCase(field.name)}: ${field.offset}`);

    const reads = fields.map((field) => {
        const key = camelCase(field.name);

        return `    ${key}: ${table}.${key}.read(view, at + ${field.offset}),`;
    });

    return [
        `const ${table} = {`,
        ...entries,
        '};',
        `export const ${camelCase(name)} = structs.${SHAPES[name] ?? 'struct'}(`,
        `${size}, ${table}, { ${offsets.join(', ')} }, (view, at) => ({`,
        ...reads,
        '}));',
    ].join('\n');
}

const valueTypeOf = (type) => (type === 'uint64_t' ? 'bigint' : 'number');

// WebAssembly's integers reach JavaScript signed.
function convertResult(type, call) {
    if (type === 'uint64_t') return `BigInt.asUintN(64, ${call})`;
    if (type === 'bool' || type === '_Bool') return `${call} !== 0`;
    if (type.endsWith('*') || type === 'uint32_t' || type === 'size_t') return `${call} >>> 0`;
    if (['void', 'int32_t', 'scree_status'].includes(type)) return call;

    throw new Error(`a function returns ${type}, which has no conversion`);
}

const declare = (parameters) =>
    parameters.map(({ name, type }) => `${camelCase(name)}: ${valueTypeOf(type)}`).join(', ');

function writeExport({ name, result, parameters }) {
    return `    ${name}: (${declare(parameters)}) => ${result === 'void' ? 'void' : valueTypeOf(result)};`;
}

function writeWrapper({ name, result, parameters }) {
    const canFail = parameters.at(-1)?.type === 'scree_error *';
    const given = canFail ? parameters.slice(0, -1) : parameters;
    const passed = parameters.map((parameter) => camelCase(parameter.name)).join(', ');
    const value = convertResult(result, `exports.${name}(${passed})`);

    return `        ${camelCase(name)}: (${declare(given)}) => ${canFail ? `orThrow(${value})` : value},`;
}

/** The lines of each generated file, by name. */
export function writeBindings({ constants, structs, functions }) {
    const notice = "// Made from libscree's headers by tools/bindings.js.\n";

    return {
        'constants.ts': [
            notice,
            ...constants.map(({ name, value }) => `export const ${name} = ${value};`),
            '',
        ],
        'layouts.ts': [
            notice,
            'import * as codecs from "../binding/codecs.js";',
            'import * as structs from "../binding/structs.js";\n',
            ...structs.map((struct) => `${writeStruct(struct)}\n`),
        ],
        'functions.ts': [
            notice,
            'export interface Exports {',
            ...functions.map(writeExport),
            '}\n',
            'export function bind(exports: Exports, error: number, orThrow: <T>(result: T) => T) {',
            '    return {',
            ...functions.map(writeWrapper),
            '    };',
            '}\n',
        ],
    };
}
