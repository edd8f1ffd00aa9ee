set(samples ${PROJECT_SOURCE_DIR}/docs/examples)
string(ASCII 239 187 191 bom)

# expect(PROGRAM.CASE STATUS PATTERN ARGUMENT...) runs example-PROGRAM.
function(expect name status pattern)
    string(REGEX MATCH "^[a-z]+" program ${name})
    add_test(NAME example.${name} COMMAND
        bash ${CMAKE_CURRENT_SOURCE_DIR}/expect.sh ${status} "${pattern}" $<TARGET_FILE:example-${program}> ${ARGN})
    set_tests_properties(example.${name} PROPERTIES TIMEOUT 30)
endfunction()

# The same, with a file that holds `input` as the first argument.
function(expect_on name input status pattern)
    file(WRITE ${CMAKE_CURRENT_BINARY_DIR}/${name}.txt "${input}")
    expect(${name} ${status} "${pattern}" ${name}.txt ${ARGN})
endfunction()

expect(graph.path 0 "\nA-C-D-E-Z costs 17$" ${samples}/graph.txt A Z)
expect(graph.never_expands_f 0 "Step 6: take Z\n.* F +9 +11 +20 +B +queued\n" ${samples}/graph.txt A Z)
expect(graph.no_path 1 "There is no path from Z to A" ${samples}/graph.txt Z A)
expect(graph.unknown_vertex 2 "unknown vertex 'Q'" ${samples}/graph.txt A Q)
expect(graph.missing_file 2 "cannot read absent.txt" absent.txt A Z)
expect(graph.usage 2 "^usage: ")
expect_on(graph.both_ways "A B 4\nB C 1\n" 0 "C-B-A costs 5$" C A --both-ways)
expect_on(graph.negative_weight "A B 4\nC D -1\n" 2 "line 2: -1 is negative" A B)
expect_on(graph.weight_is_no_number "A B nan\n" 2 "line 1: 'nan' is not a number" A B)
expect_on(graph.decimal_comma "A;B;4,5\n" 2 "line 1: '4,5' is not a number" A B)
expect_on(graph.bound_of_unknown_vertex "A B 4\nQ 1\n" 2 "unknown vertex 'Q'" A B)
expect_on(graph.inconsistent_bound "S A 1\nS B 3\nA B 1\nB G 3\nA 4\n" 0 "S-A-B-G costs 5$" S G)
expect_on(graph.bound_overestimates "S A 1\nA G 1\nS G 5\nA 9\n" 0 "missed a path that costs 2" S G)
expect_on(graph.spreadsheet "${bom}From,To,Weight\r\n\"Old Town\", B ,1.5,\r\n,,\r\n\r\nb\tC\t2\r\nc;D;1" 0
    "Old Town-B-C-D costs 4.5$" "old town" d)

expect(ladder.all_shortest 0 "^Steps: 4. Ladders: 2.\n(hit-hot-dot-dog-cog\nhit-hot-lot-log-cog|\
hit-hot-lot-log-cog\nhit-hot-dot-dog-cog)$" ${samples}/words.txt hit cog)
expect(ladder.same_word 0 "^Steps: 0. Ladders: 1.\nhit$" ${samples}/words.txt hit hit)
expect(ladder.unequal_length 2 "'hit' and 'cogs' differ in length" ${samples}/words.txt hit cogs)
expect(ladder.unknown_goal 2 "'cat' is not in the word list" ${samples}/words.txt hit cat)
expect(ladder.start_outside_list 0 "\nhat-hot-dot$" ${samples}/words.txt hat dot)
expect_on(ladder.none "hit\nhot\ncog\n" 1 "There is no ladder from hit to cog" hit cog)
expect_on(ladder.spreadsheet "${bom}HIT, Hot\r\n\r\nhot\tdot \r\n" 0 "Ladders: 1.\nhit-hot-dot$" Hit DOT)
expect_on(ladder.accents "bar\nBÄR\nbär\nwär\n" 0 "Ladders: 1.\nbar-bär-wär$" bar wär)
expect(ladder.wamerican 0 "^Steps: 4.*\ncold-cord-card-ward-warm" /usr/share/dict/american-english cold warm)
if(NOT EXISTS /usr/share/dict/american-english)
    set_tests_properties(example.ladder.wamerican PROPERTIES DISABLED ON)
endif()
add_test(NAME example.ladder.prompt COMMAND
    bash ${CMAKE_CURRENT_SOURCE_DIR}/expect.sh 0 "differ in length.*\nhit-hot-dot\n"
    bash -c "printf 'hit cogs\\nhit dot\\n' | \"$0\" \"$1\"" $<TARGET_FILE:example-ladder> ${samples}/words.txt)

function(cost_under_every_bound cost)
    set(costs "euclidean: cost ${cost},.*manhattan: cost ${cost},.*diagonal: cost ${cost}," PARENT_SCOPE)
endfunction()

cost_under_every_bound(23.000)
expect(grid.four_neighbours 0 "${costs}" ${samples}/grid.txt 4)
cost_under_every_bound(19.485)
expect(grid.eight_neighbours 0 "${costs}" ${samples}/grid.txt 8)
cost_under_every_bound(2.828)
expect_on(grid.diagonal_steps "S..\n...\n..G\n" 0 "${costs}.*\nS\\.\\.\n\\.\\*\\.\n\\.\\.G$" 8)
expect_on(grid.cuts_no_corner "S#\n#G\n" 1 "There is no path" 8)
expect_on(grid.spreadsheet "${bom}s,1,g\r\n\r\n0\t0\t0\r\n" 0 "cost 4.000.*\nS#G\n\\*\\*\\*$")
expect_on(grid.uneven_rows "S..\n.G\n" 2 "line 2: this row has 2 cells and the first has 3")
expect_on(grid.unknown_cell "S?G\n" 2 "line 1: a cell is")
expect_on(grid.no_goal "S..\n" 2 "exactly one G")
expect(grid.usage 2 "^usage: " ${samples}/grid.txt 6)

set(helsinki ${PROJECT_SOURCE_DIR}/data/helsinki.osm.pbf)
expect(route.helsinki 0 "^[0-9]+ m in [0-9]+ s\n.*katu" ${helsinki} route.roads 60.1665,24.9403 60.1690,24.9515)
expect(route.no_road 1 "has no road for car" ${helsinki} no_road.roads 60.1665,24.9403 10,10)

# The examples and links in the pages themselves.
add_test(NAME manual.examples COMMAND
    python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/check_examples.py $<TARGET_FILE_DIR:osm-prep>)
add_test(NAME manual.links COMMAND python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/check_links.py)
