// Adds what is new to the records: node update.js FOLDER_OF_THE_PROGRAMS. It refuses to record a loss.

import {join} from 'node:path';

import {describeApi, findApiFaults, INCLUDE_FOLDER} from './api.js';
import {describeFlags, PROGRAMS} from './flags.js';
import {findLosses, readRecord, writeRecord} from './record.js';

const [folder] = process.argv.slice(2);

if (!folder) {
    console.error('Name the folder of the built programs, such as build/bin.');
    process.exit(2);
}

const api = describeApi(INCLUDE_FOLDER);
const flags = describeFlags(PROGRAMS.map(name => join(folder, name)));
const faults = [...findApiFaults(readRecord('api'), api), ...findLosses(readRecord('flags'), flags)];

if (faults.length > 0) {
    console.error(faults.join('\n'));
    process.exit(1);
}

writeRecord('api', api);
writeRecord('flags', flags);
