"""Calls a function in a process of its own. Its memory goes back afterwards, and its death is only an error."""

import os
import pickle
import subprocess
import sys
from collections.abc import Callable

from friendprint.errors import UserError
from friendprint.words import _, current_language, language


def call_in_child[Answer](work: Callable[[], Answer]) -> Answer:
    """Run `work` in a new process. It and its answer must pickle.

    Multiprocessing would import the whole program again.
    """
    child = subprocess.run(
        [sys.executable, "-P", "-m", __name__],
        input=pickle.dumps((current_language(), work)),
        stdout=subprocess.PIPE,
        env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
    )
    if child.returncode:
        raise UserError(_("The server could not finish with this file. It may be too large: split it."))
    answer: Answer | UserError = pickle.loads(child.stdout)
    if isinstance(answer, UserError):
        raise answer
    return answer


def _answer() -> object:
    code, work = pickle.load(sys.stdin.buffer)
    try:
        with language(code):
            return work()
    except UserError as error:
        return UserError(str(error))


if __name__ == "__main__":
    pickle.dump(_answer(), sys.stdout.buffer)
