# What the scripts share. Source it; it is not a program.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

# Installs those of the Debian packages that are missing.
need_packages() {
    local package missing=() as_root=()

    if ! command -v apt-get >/dev/null; then
        echo "This is not Debian or Ubuntu, so these or their equals must be installed already: $*" >&2
        return
    fi

    for package in "$@"; do
        dpkg-query -W -f='${db:Status-Status}\n' "$package" 2>/dev/null | grep -x installed >/dev/null ||
            missing+=("$package")
    done

    if [ ${#missing[@]} -eq 0 ]; then
        return
    fi

    if [ "$(id -u)" -ne 0 ]; then
        as_root=(sudo)
    fi

    echo "Installing ${missing[*]}" >&2

    # One unreachable source fails the update, although the others may hold all that is needed.
    "${as_root[@]}" apt-get update -qq >&2 || true
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2
}

# All that the presets build by default: the libraries, the programs, the examples and the tests.
# Mesa brings drivers for most GPUs, and lavapipe for a machine with none.
need_build_packages() {
    need_packages build-essential cmake ninja-build pkg-config \
        libpng-dev zlib1g-dev libexpat1-dev libcjson-dev libassimp-dev libmeshoptimizer-dev \
        libvulkan-dev glslang-tools mesa-vulkan-drivers libsdl2-dev libfreetype-dev libstb-dev fonts-dejavu-core \
        libenet-dev libcmocka-dev libgeos-dev "$@"
}

# want_conda_package PACKAGE FOLDER SIGN
# Installs one of conda-forge's into that folder of build-tools/, unless SIGN is in it. It takes micromamba.
want_conda_package() {
    local prefix=$root/build-tools/$2

    if [ -e "$prefix/$3" ] || ! command -v micromamba >/dev/null; then
        return
    fi

    echo "Installing conda-forge's $1 into $prefix" >&2

    if ! micromamba create --yes --quiet --prefix "$prefix" --override-channels --channel conda-forge "$1" >&2; then
        rm -rf "$prefix"
        echo "That failed, so the tests do without it." >&2
    fi
}

# What the tests run with. conda-forge's validation layer finds hazards that Debian's misses, and its lavapipe
# gets multiview right. CMake looks for both when it configures (cmake/GpuTests.cmake).
need_test_packages() {
    need_build_packages vulkan-validationlayers xvfb xauth xdotool assimp-testmodels libchipmunk-dev libbullet-dev "$@"
    need_web_packages
    command -v chromium >/dev/null || need_packages chromium
    want_conda_package vulkan-validation-layers validation share/vulkan/explicit_layer.d
    want_conda_package 'mesa-lavapipe>=26.1' lavapipe share/vulkan/icd.d
}

# Node 18, which Debian 12 has, builds and serves the page. Playwright and ESLint need 20.
need_node() {
    command -v npm >/dev/null || need_packages nodejs npm

    if [ "$(node -p 'parseInt(process.versions.node)')" -lt 20 ]; then
        want_conda_package 'nodejs>=20.19,<23' node bin/node
        PATH=$root/build-tools/node/bin:$PATH
    fi
}

# What builds the npm package and the page. Nothing else needs these.
need_web_packages() {
    need_packages cmake ninja-build clang lld wasi-libc libclang-rt-dev-wasm32 binaryen
    need_node
    need_node_packages "$root"
}

# need_node_packages FOLDER
# Installs what the package.json in that folder names.
need_node_packages() {
    if (cd "$1" && npm ls >/dev/null 2>&1); then
        return
    fi

    echo "Installing the npm packages of $1" >&2
    (cd "$1" && npm install --no-package-lock --ignore-scripts --no-audit --no-fund --loglevel=error >&2)
}

# build_web FOLDER...
# Builds the package (apps/web) or the page (apps/web/page).
build_web() {
    local folder

    for folder in "$@"; do
        (cd "$root/$folder" && npm run --silent build >&2)
    done
}

# The peers of the benchmarks.
peer_packages=(libbullet-dev libpolyclipping-dev)

# build_release TARGET [CMAKE_OPTION...]
# Standard output is left to the program that the caller runs next.
build_release() {
    (cd "$root" && cmake --preset release --log-level=WARNING "${@:2}" >/dev/null &&
        cmake --build --preset release --target "$1" >&2)
}
