# Embind's registrations run from static constructors, which a linker drops from an archive.
add_library(midfea_bindings OBJECT bindings/common.cpp bindings/known_answers.cpp)
target_link_libraries(midfea_bindings PUBLIC midfea_core)
compile_by_folder(midfea_bindings)

add_kernels(relaxed_kernels -mrelaxed-simd)

# Only the command trains detectors.
get_target_property(training midfea_train SOURCES)
list(FILTER training EXCLUDE REGEX "/core/train/detector/")
set_target_properties(midfea_train PROPERTIES SOURCES "${training}")

# The glue is CommonJS, so it must not fall under the project's "type": "module".
file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/package.json CONTENT "{}")

# Makes NAME.js, NAME.wasm and NAME.d.ts, and the first two again in relaxed/.
function(add_wasm_module name source library)
  add_library(${name}_bindings OBJECT ${source})
  target_link_libraries(${name}_bindings PUBLIC ${library})
  foreach(target ${name} ${name}_relaxed)
    add_executable(${target})
    target_link_libraries(${target} PRIVATE ${name}_bindings midfea_bindings embind)
    target_link_options(${target} PRIVATE
      --no-entry -Wno-version-check
      # The package compiles the binary itself, so the glue needs no loader for any environment.
      -sMODULARIZE -sENVIRONMENT=web -sINCOMING_MODULE_JS_API=instantiateWasm -sFILESYSTEM=0
      -sDYNAMIC_EXECUTION=0 -sEMBIND_AOT
      -sSTACK_SIZE=1MB -sINITIAL_HEAP=4MB -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=4GB
      # V8 optimises a function only between calls, so a kernel must not be folded into its one long-running caller.
      -sBINARYEN_EXTRA_PASSES=--one-caller-inline-max-function-size=20)
  endforeach()
  target_link_options(${name} PRIVATE --emit-tsd=${name}.d.ts)
  target_link_libraries(${name}_relaxed PRIVATE relaxed_kernels)
  set_target_properties(${name}_relaxed PROPERTIES
                        OUTPUT_NAME ${name} RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/relaxed)
endfunction()

add_wasm_module(predict bindings/predict.cpp midfea_core)
add_wasm_module(detect bindings/detect.cpp midfea_core)
add_wasm_module(train bindings/train.cpp midfea_train)
