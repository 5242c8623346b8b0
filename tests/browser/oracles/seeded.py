"""The generator that links rely on, in numpy's 32-bit arithmetic."""

import numpy as np


def scrambled(wholes):
    bits = np.atleast_1d(wholes).astype(np.uint32)
    for factor, shift in [(0x9E3779B9, 16), (0x85EBCA6B, 13), (0xC2B2AE35, 16)]:
        bits *= np.uint32(factor)
        bits ^= bits >> shift
    return bits


def uniforms(seed, sample, count):
    start = scrambled(scrambled(seed + 1) + np.uint32(sample))
    return scrambled(start + np.arange(count, dtype=np.uint32)) / 2**32


def normals(seed, sample, count):
    u = uniforms(seed, sample, 2 * count)
    return np.sqrt(-2 * np.log(1 - u[::2])) * np.cos(2 * np.pi * u[1::2])
