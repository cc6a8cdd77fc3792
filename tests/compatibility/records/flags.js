// Describes the programs' commands, flags and choices as a record, from the help that their own tables print.

import {execFileSync} from 'node:child_process';
import {basename} from 'node:path';

export const PROGRAMS = ['scree', 'scree-sandbox', 'scree-game', 'scree-server'];

// As in "  -o, --output OUT   writes...", where the words of help may also stand on the next line.
const FLAG = /^ {2}(-[\w-]+(?:, -[\w-]+)*)(?: (\S+))?/gm;

export function describeHelp(command, help) {
    return [...help.matchAll(FLAG)].flatMap(([, names, value]) => {
        const choices = value?.includes('|') ? value.split('|') : [];

        return names.split(', ').flatMap(name => [
            [`${command} ${name}`, value ? 'takes a value' : 'switch'],
            ...choices.map(choice => [`${command} ${name} ${choice}`, 'choice']),
        ]);
    });
}

function describeProgram(path) {
    const name = basename(path);
    const helpOf = (...words) => execFileSync(path, [...words, '--help'], {encoding: 'utf8'});
    const help = helpOf();
    const commands = [...help.matchAll(new RegExp(`^ {2}${name} ([a-z]+) `, 'gm'))].map(([, command]) => command);

    return [
        ...describeHelp(name, help),
        ...commands.flatMap(command => describeHelp(`${name} ${command}`, helpOf(command))),
    ];
}

export const describeFlags = paths => new Map(paths.flatMap(describeProgram));
