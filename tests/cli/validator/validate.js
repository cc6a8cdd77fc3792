// node validate.js SCREE
// Has the scree command write GLB files of every kind, and holds each to Khronos' validator.

"use strict";

const { execFileSync } = require("child_process");
const fs = require("fs");
const os = require("os");
const path = require("path");

const SKIPPED = 77;
const WARNING = 1;

// It says only that a viewer has to work out the tangents of a normal map, as glTF provides for.
const ACCEPTED = ["MESH_PRIMITIVE_GENERATED_TANGENT_SPACE"];

const scree = path.resolve(process.argv[2]);
const folder = fs.mkdtempSync(path.join(os.tmpdir(), "scree-"));

process.on("exit", () => fs.rmSync(folder, { recursive: true }));

function run(...args) {
    execFileSync(scree, [...args, "--quiet"], { cwd: folder, stdio: "inherit" });
}

function write(name, text) {
    fs.writeFileSync(path.join(folder, name), text, "latin1");
}

// Coloured and textured, with a material whose name is not fit for JSON.
function tetrahedron(place, size) {
    const corners = [[0, 0, 0], [1, 0, 0], [0, 1, 0], [0, 0, 1]];
    const vertices = corners.map((at) => `v ${at.map((x) => place + size * x).join(" ")} ${at.join(" ")}\n`);

    return `mtllib looks.mtl\n${vertices.join("")}vt 0 0\nvt 1 0\nvt 0 1\nusemtl "caf\xE9"\n` +
           "f 1/1 3/2 2/3\nf 1/1 2/2 4/3\nusemtl glass\nf 1/1 4/2 3/3\nf 2/1 3/2 4/3\n";
}

function brush(place, texture) {
    const x = 8 * place;
    const faces = [`( ${x} 0 0 ) ( ${x} 1 0 ) ( ${x} 0 1 )`, "( 0 0 0 ) ( 0 0 1 ) ( 1 0 0 )", "( 0 0 0 ) ( 1 0 0 ) ( 0 1 0 )",
                   `( ${x + 7} 0 0 ) ( ${x} 0 7 ) ( ${x} 7 0 )`];

    return `{\n${faces.map((face) => `${face} ${texture} 0 0 0 1 1\n`).join("")}}\n`;
}

function ownCases() {
    write("empty.wkt", "POLYGON EMPTY");
    write("near.obj", tetrahedron(0, 0.001));
    write("far.obj", tetrahedron(1e7, 1));
    write("chipped.obj", "v 1e-9 0 0\nv 0 1e-9 0\nv 0 0 1e-9\nv 1 0 0\nv 0 2 0\nv 0 0 3\n" +
                         "f 1 3 2\nf 1 2 5 4\nf 2 3 6 5\nf 3 1 4 6\nf 4 5 6\n");
    write("looks.mtl", 'newmtl "caf\xE9"\nmap_Kd map.png\nnorm map.png\nnewmtl glass\nd 0.5\nKe 1 0 0\nmap_Ke map.png\n');
    write("level.map", `{\n${brush(0, "map")}${brush(1, "*water")}${brush(2, "{f\\\xE9")}}\n` +
                       `{\n"classname" "func_d\\oor"\n${brush(3, "map")}}\n`);
    write("empty.map", "{}");
    write("tilted.nrrd", "NRRD0004\ntype: int\ndimension: 3\nsizes: 2 2 1\nencoding: ascii\n" +
                         "space directions: (0,0.1,0) (0.3,0,0) (0,1,2)\n\n0 9 7 8\n");
    run("map", "-o", "map.png");
    run("fracture", "near.obj", "--colliders", "-o", "pieces.scree");

    return [
        ["map"],
        ["map", "empty.wkt"],
        ["csg"],
        ["csg", "--void", "solid"],
        ["csg", "empty.map"],
        ["csg", "level.map", "--textures", ".", "--scale", "0.1"],
        ["fracture", "level.map"],
        ["fracture"],
        ["fracture", "--colliders", "--explode", "0.5", "--roughness", "0.5"],
        ["fracture", "--bake", "--colliders"],
        ["fracture", "near.obj", "--pieces", "200"],
        ["fracture", "chipped.obj", "--bake", "--colliders"],
        ["fracture", "far.obj", "--colliders"],
        ["fracture", "pieces.scree", "--colliders", "--pieces", "2"],
        ["terrain", "--size", "64,128,64"],
        ["terrain", "--size", "40,128,40", "--origin", "1000000000,-64,-1000000000"],
        ["terrain", "--size", "8,8,8", "--origin", "0,100000,0", "--simplify", "0.5"],
        ["terrain", "--preset", "asteroid", "--simplify", "0.2"],
        ["terrain", "tilted.nrrd"],
        ["fracture", "tilted.nrrd", "--pieces", "3"],
    ];
}

function publicFiles(kind) {
    const root = path.resolve(process.env.SCREE_TEST_DATA, kind);
    const rows = fs.readFileSync(path.join(root, "expected.tsv"), "utf8").trim().split("\n").slice(1);

    return rows.map((row) => path.join(root, row.split("\t")[0]));
}

function publicCases() {
    if (!process.env.SCREE_TEST_DATA) {
        console.log("The public models, levels and volumes are skipped, as SCREE_TEST_DATA is not set.");
        return [];
    }

    return [
        ...publicFiles("models").map((file) => ["fracture", file, "--thickness", "0.05"]),
        ...publicFiles("levels").map((file) => ["csg", file]),
        ...[...new Set(publicFiles("volumes"))].map((file) => ["terrain", file]),
    ];
}

async function countFaults(validator, args) {
    run(...args, "-o", "out.glb");

    const report = await validator.validateBytes(new Uint8Array(fs.readFileSync(path.join(folder, "out.glb"))));
    const faults = report.issues.messages.filter((m) => m.severity <= WARNING && !ACCEPTED.includes(m.code));

    console.log(`${faults.length > 0 ? "INVALID" : "valid"}: scree ${args.join(" ")}`);
    faults.slice(0, 10).forEach((fault) => console.log(`    ${fault.pointer}: ${fault.message}`));
    return faults.length;
}

async function main() {
    if (!fs.existsSync(path.join(__dirname, "node_modules", "gltf-validator"))) {
        console.log("gltf-validator is not installed; scripts/test installs it.");
        return SKIPPED;
    }

    const validator = require("gltf-validator");
    let faults = 0;

    for (const args of [...ownCases(), ...publicCases()])
        faults += await countFaults(validator, args);

    return faults > 0 ? 1 : 0;
}

main().then((status) => (process.exitCode = status));
