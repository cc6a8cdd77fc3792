// A record is a map from each thing that a release promised to its description, kept as `thing: description` lines.

import {readFileSync, writeFileSync} from 'node:fs';

const NOTICE = '# What has been released. update.js writes this file; see docs/compatibility.md.';

const locate = name => new URL(`${name}.txt`, import.meta.url);

export function readRecord(name) {
    const lines = readFileSync(locate(name), 'utf8').split(/\r?\n/);

    return new Map(lines.filter(line => line && !line.startsWith('#')).map(line => line.split(': ')));
}

export function writeRecord(name, record) {
    const lines = [...record].map(([thing, description]) => `${thing}: ${description}`);

    writeFileSync(locate(name), [NOTICE, ...lines, ''].join('\n'));
}

/** A sentence for each released thing that is gone, or is described otherwise in a way that is not allowed. */
export function findLosses(released, current, allows = () => false) {
    return [...released].flatMap(([thing, before]) => {
        const now = current.get(thing);

        if (now === undefined) return `${thing} is gone`;

        return now === before || allows(thing, before, now) ? [] : `${thing} was "${before}", and is now "${now}"`;
    });
}
