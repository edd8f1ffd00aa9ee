import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';

const root = fileURLToPath(new URL('../..', import.meta.url));
const programs = process.env.OSMROUTE_PROGRAM_DIR ?? join(root, 'build/bin');

/** Prepares an OSM file, by default the Helsinki sample, and serves it on a free port. */
export async function startServer(extract = 'data/helsinki.osm.pbf', options = []) {
    const folder = mkdtempSync(join(tmpdir(), 'osmroute-'));
    const map = join(folder, 'map.roads');
    execFileSync(join(programs, 'osm-prep'), [join(root, extract), '--quiet', '-o', map]);
    const stdio = ['ignore', 'ignore', 'pipe'];
    const server = spawn(join(programs, 'osm-serve'), [map, '--port', '0', ...options], { stdio });
    const log = [];
    const lines = createInterface(server.stderr).on('line', (text) => log.push(text));
    const closed = once(server, 'close').finally(() => rmSync(folder, { recursive: true }));
    const [line] = await once(lines, 'line');
    const url = line.match(/http:\S+/)?.[0];
    if (!url) throw new Error(line);
    /** Fails unless the server ends well, which it does not after a sanitizer's report. */
    const stop = async () => {
        if (!server.killed) server.kill();
        const [status] = await closed;
        // A test that has failed already shows no further error, so the cause is printed.
        if (status !== 0) console.error(log.slice(-200).join('\n'));
        assert.equal(status, 0);
    };
    return { url, map, stop };
}
