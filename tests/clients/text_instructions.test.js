import assert from 'node:assert/strict';
import { after, before, test } from 'node:test';

import textInstructions from 'osrm-text-instructions';

import { startServer } from '../support/server.js';

const compiler = textInstructions('v5');
let server;

before(async () => {
    server = await startServer();
});

after(() => server.stop());

/** Longitude first, spread evenly over the middle of the map. */
const pointNumber = (i) => [24.937 + 0.015 * ((i * 0.7549) % 1), 60.165 + 0.012 * ((i * 0.5698) % 1)];

for (const profile of ['driving', 'cycling', 'walking']) {
    test(`has words for every step of many routes for ${profile}`, async () => {
        const types = new Set();
        for (let i = 0; i < 100; i++) {
            const stops = [0, 1, 2].map((stop) => pointNumber(3 * i + stop)).join(';');
            const answer = await (await fetch(`${server.url}route/v1/${profile}/${stops}?steps=true`)).json();
            if (answer.code === 'NoRoute') continue;
            const { legs } = answer.routes[0];
            legs.forEach((leg, legIndex) => {
                for (const step of leg.steps) {
                    types.add(step.maneuver.type);
                    for (const language of ['en', 'fi']) {
                        const text = compiler.compile(language, step, { legIndex, legCount: legs.length });
                        assert.doesNotMatch(text, /^$|[{}]|undefined/, JSON.stringify(step));
                    }
                }
                assert.match(compiler.compile('en', leg.steps.at(-1)), /arrived/);
            });
        }
        for (const type of ['depart', 'turn', 'new name', 'arrive']) assert.ok(types.has(type), type);
    });
}
