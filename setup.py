"""Leaves out the dependencies that have no build for a 32-bit Python on Windows.

The markers in pyproject.toml cannot: they describe the machine, which is usually 64-bit.
"""

import sysconfig

from setuptools import Distribution, setup

_ONLY_64_BIT = ("componentize-py", "scipy", "wasmtime")


class _Distribution(Distribution):
    def parse_config_files(self, *arguments: object, **options: object) -> None:
        super().parse_config_files(*arguments, **options)
        if sysconfig.get_platform() == "win32":
            kept = [each for each in self.install_requires if not each.startswith(_ONLY_64_BIT)]
            self.install_requires = self.metadata.install_requires = kept


setup(distclass=_Distribution)
