"""The peer of terrain/mesh: VTK's Flying Edges on one thread, with normals.

Standard input gives two uint32s, the cells along a side of the volume and along a side of a block (0 for the
quickest size), and then the volume's int16 samples. After that, each further byte asks for a run, which prints
one line: milliseconds, a volume of 0 since the surface is open, and the area.
"""

import itertools
import struct
import sys
import time

from vtkmodules.vtkCommonCore import VTK_SHORT, vtkSMPTools
from vtkmodules.vtkCommonDataModel import vtkImageData
from vtkmodules.vtkFiltersCore import vtkFlyingEdges3D, vtkMassProperties

BLOCK_SIZES = (32, 64, 128, 256)


def read_volume(cells):
    volume = vtkImageData()
    volume.SetDimensions(cells + 1, cells + 1, cells + 1)
    volume.AllocateScalars(VTK_SHORT, 1)
    samples = memoryview(volume.GetPointData().GetScalars()).cast('B')
    samples[:] = sys.stdin.buffer.read(len(samples))
    return volume


def cut_blocks(volume, cells, size):
    """Each block has its own copy of its samples."""
    for z, y, x in itertools.product(range(0, cells, size), repeat=3):
        extent = (x, x + size, y, y + size, z, z + size)
        block = vtkImageData()
        block.SetExtent(extent)
        block.AllocateScalars(VTK_SHORT, 1)
        block.CopyAndCastFrom(volume, extent)
        yield block


def make_filter(block):
    contour = vtkFlyingEdges3D()
    contour.SetInputData(block)
    contour.SetValue(0, -0.5)
    contour.ComputeNormalsOn()
    contour.ComputeGradientsOff()
    contour.ComputeScalarsOff()
    return contour


def run(filters):
    """Like scree's side, it lets each mesh go before it makes the next."""
    start = time.perf_counter()

    for contour in filters:
        contour.Modified()
        contour.Update()
        contour.GetOutput().ReleaseData()

    return 1000 * (time.perf_counter() - start)


def area_of(contour):
    contour.Modified()
    contour.Update()

    if contour.GetOutput().GetNumberOfPolys() == 0:
        return 0

    measures = vtkMassProperties()
    measures.SetInputData(contour.GetOutput())
    return measures.GetSurfaceArea()


def main():
    vtkSMPTools.Initialize(1)
    cells, block_size = struct.unpack('=2I', sys.stdin.buffer.read(8))
    volume = read_volume(cells)

    choices = ([make_filter(block) for block in cut_blocks(volume, cells, size)]
               for size in ((block_size,) if block_size else BLOCK_SIZES))
    filters = min(choices, key=lambda choice: min(run(choice) for _ in range(5)))
    area = sum(map(area_of, filters))

    while sys.stdin.buffer.read(1):
        print(run(filters), 0, area, flush=True)


main()
