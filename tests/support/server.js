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
export async function startServer(extract = 'data/helsinki.osm.pbf') {
    const folder = mkdtempSync(join(tmpdir(), 'osmroute-'));
    const map = join(folder, 'map.roads');
    execFileSync(join(programs, 'osm-prep'), [join(root, extract), '--quiet', '-o', map]);
    const server = spawn(join(programs, 'osm-serve'), [map, '--port', '0'], { stdio: ['ignore', 'ignore', 'pipe'] });
    const [line] = await once(createInterface(server.stderr), 'line');
    const url = line.match(/http:\S+/)?.[0];
    if (!url) throw new Error(line);
    const stop = async () => {
        server.kill();
        await once(server, 'exit');
        rmSync(folder, { recursive: true });
    };
    return { url, stop };
}
