# Writes generated/page_files.inc: the map page and Leaflet as C++ strings, so that the server needs no files beside it.
find_path(OSMROUTE_LEAFLET_DIR leaflet.css PATHS /usr/share/javascript/leaflet NO_CMAKE_FIND_ROOT_PATH
    DOC "The folder with leaflet.css and leaflet.js, of Leaflet 1.7 or a later 1.x")
if(NOT OSMROUTE_LEAFLET_DIR)
    message(FATAL_ERROR "The map page needs Leaflet. Install libjs-leaflet, or set OSMROUTE_LEAFLET_DIR.")
endif()

set(page_files "")
macro(embed path file)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
    file(READ ${file} text)
    string(APPEND page_files "{\"${path}\", R\"embedded(${text})embedded\"sv},\n")
endmacro()

set(page ${PROJECT_SOURCE_DIR}/src/format/page)
embed(/ ${page}/index.html)
file(GLOB names CONFIGURE_DEPENDS RELATIVE ${page} ${page}/*.js ${page}/*.css ${page}/*.svg)
foreach(name ${names})
    embed(/page/${name} ${page}/${name})
endforeach()

embed(/page/leaflet.css ${OSMROUTE_LEAFLET_DIR}/leaflet.css)
# Debian has the small build under the first name, and Leaflet's own archive under the second.
find_file(leaflet_script NAMES leaflet.min.js leaflet.js PATHS ${OSMROUTE_LEAFLET_DIR}
    NO_DEFAULT_PATH NO_CMAKE_FIND_ROOT_PATH NO_CACHE REQUIRED)
embed(/page/leaflet.js ${leaflet_script})

file(CONFIGURE OUTPUT generated/page_files.inc CONTENT "@page_files@" @ONLY)
