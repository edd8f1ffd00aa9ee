import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';

const root = fileURLToPath(new URL('../..', import.meta.url));
const programs = process.env.OSMROUTE_PROGRAM_DIR ?? join(root, 'build/bin');

/** Prepares the Helsinki sample and serves it on a free port. */
export async function startServer() {
    const folder = mkdtempSync(join(tmpdir(), 'osmroute-clients-'));
    const map = join(folder, 'map.roads');
    execFileSync(join(programs, 'osm-prep'), [join(root, 'data/helsinki.osm.pbf'), '--quiet', '-o', map]);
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
