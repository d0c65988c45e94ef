import os

from django.core.management import execute_from_command_line


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "jyotisha.settings")
    # Our matrices are small, and BLAS threads would only fight the server's for the cores.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    execute_from_command_line()
