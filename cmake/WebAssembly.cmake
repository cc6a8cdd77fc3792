# A toolchain file: clang, lld and wasi-libc, for 32-bit WebAssembly with SIMD.

set(CMAKE_SYSTEM_NAME Generic)
set(CMAKE_SYSTEM_PROCESSOR wasm32)

if(NOT CMAKE_C_COMPILER)
    set(CMAKE_C_COMPILER clang)
endif()

set(CMAKE_C_COMPILER_TARGET wasm32-wasi)
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)

# Every engine that has SIMD also has the other three. Newer compilers would assume more, unless told the base.
set(CMAKE_C_FLAGS_INIT "-mcpu=mvp -msimd128 -mbulk-memory -mnontrapping-fptoint -msign-ext")
