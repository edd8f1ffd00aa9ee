# tools/test.sh installs Node.js and the clients.
add_test(NAME Clients WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
    COMMAND sh -c "test -d node_modules || exit 77; exec node --test")
set_tests_properties(Clients PROPERTIES SKIP_RETURN_CODE 77 ENVIRONMENT OSMROUTE_PROGRAM_DIR=${PROJECT_BINARY_DIR}/bin)
