// Asks clang what libscree's public headers declare, and how their structs are laid out.

import { execFileSync } from 'node:child_process';

function askClang(includeFolder, ...flags) {
    const input = ['-I', includeFolder, '-x', 'c', `${includeFolder}/scree/scree.h`];

    return execFileSync('clang', ['-ffreestanding', ...flags, ...input], {
        encoding: 'utf8',
        maxBuffer: 1 << 28,
    });
}

// A layout is a line for the struct, one for each field, deeper ones for the fields of those, and its size.
function readStructs(layouts) {
    const structs = [];

    for (const layout of layouts.split('*** Dumping AST Record Layout')) {
        const name = /^ +0 \| struct (scree_\w+)$/m.exec(layout)?.[1];

        if (!name) continue;

        const fields = [...layout.matchAll(/^ +(\S+) \| {3}(\S.*) (\w+)$/gm)].map(
            ([, offset, type, field]) => {
                if (!/^\d+$/.test(offset)) throw new Error(`${name}.${field} is a bit field`);

                return { name: field, type: type.replace(/^struct /, ''), offset: Number(offset) };
            },
        );

        structs.push({ name, size: Number(/sizeof=(\d+)/.exec(layout)[1]), fields });
    }

    return structs;
}

function readEnumerators(declarations) {
    return declarations
        .filter((node) => node.kind === 'EnumDecl')
        .flatMap((node) => node.inner)
        .filter((node) => node.name?.startsWith('SCREE_'))
        .map((node) => {
            const value = node.inner?.find((child) => child.kind === 'ConstantExpr')?.value;

            if (value === undefined) throw new Error(`${node.name} has no value of its own`);

            return { name: node.name, value: Number(value) };
        });
}

function readMacros(definitions) {
    return [...definitions.matchAll(/^#define (SCREE_\w+) (.+)$/gm)].map(([, name, text]) => ({ name, text }));
}

function pickWholeNumbers(macros) {
    return macros.filter(({ text }) => /^\d+$/.test(text)).map(({ name, text }) => ({ name, value: Number(text) }));
}

function readTypes(declarations) {
    return declarations
        .filter((node) => node.kind === 'TypedefDecl' && node.name.startsWith('scree_'))
        .map((node) => ({ name: node.name, type: node.type.qualType }));
}

function readFunctions(declarations) {
    return declarations
        .filter((node) => node.kind === 'FunctionDecl' && node.name.startsWith('scree_'))
        .map((node) => ({
            name: node.name,
            result: node.type.qualType.split('(')[0].trim(),
            parameters: node.inner
                .filter((child) => child.kind === 'ParmVarDecl')
                .map((child) => ({ name: child.name, type: child.type.qualType })),
        }));
}

/** `flags` name the target, and any headers beside scree.h. */
export function readHeaders(includeFolder, flags = ['--target=wasm32-wasi']) {
    const dump = (flag) => askClang(includeFolder, ...flags, '-fsyntax-only', '-Xclang', flag);
    const declarations = JSON.parse(dump('-ast-dump=json')).inner;
    const macros = readMacros(askClang(includeFolder, ...flags, '-E', '-dM'));

    return {
        macros,
        constants: [...pickWholeNumbers(macros), ...readEnumerators(declarations)],
        types: readTypes(declarations),
        structs: readStructs(dump('-fdump-record-layouts-complete')),
        functions: readFunctions(declarations),
    };
}
