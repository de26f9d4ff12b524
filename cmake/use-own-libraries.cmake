# Makes PROGRAM look for its libraries in the lib/ beside its own folder.
file(RPATH_SET FILE ${PROGRAM} NEW_RPATH "$ORIGIN/../lib")
