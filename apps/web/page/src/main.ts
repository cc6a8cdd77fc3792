/* Loads scree and starts the page. */

import { createScree } from 'scree';

import { brushTab } from './brush/tab.js';
import { fractureTab } from './fracture/tab.js';
import { mapTab } from './map/tab.js';
import { byId } from './shell/dom.js';
import { Messages } from './shell/messages.js';
import { Page } from './shell/page.js';
import type { TabDefinition } from './shell/tab.js';
import { terrainTab } from './terrain/tab.js';

const TABS: TabDefinition[] = [fractureTab, mapTab, brushTab, terrainTab];

const messages = new Messages(byId('message'));

try {
    messages.busy('Loading…');
    new Page(await createScree(), messages, TABS);
} catch (error) {
    messages.error(error);
}
