"""The blocks of the manual that cannot be run as typed, each known by how it starts."""

# With the reason.
NOT_RUN = {
    "bench/run.py": "needs peers, and takes minutes",
    "cmake --install": "installs; tests/package/check.sh makes the package and runs its programs",
    "find_package(": "builds a project; tests/package/check.sh builds one in this way",
    "include(FetchContent)": "builds a project; tests/package/check.sh builds one in this way",
    "GET /{service}": "is the form of a request",
    "http://127.0.0.1:5000/#": "is a link for a browser; tests/page opens such links",
}

# With a command that must print what the page shows: the output below a shell block, or else the block itself.
STAND_INS = {
    "tools/run.sh": 'source tools/common.sh && osm-route "${sample_points[@]}"',
    '{"code": "InvalidOptions"':
        "! curl 'http://127.0.0.1:5000/route/v1/driving/24.9403,60.1665;24.9515,60.1690?radiuses=9' 2>/dev/null",
    '{"code": "Ok", "map_version"': "curl http://127.0.0.1:5000/health",
}
