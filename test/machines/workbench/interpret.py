"""Plays runs of events through Qt's SCXML interpreter, and prints the active states after each event."""
import json
import sys
from PySide2.QtCore import QCoreApplication
from PySide2.QtScxml import QScxmlStateMachine

app = QCoreApplication([])


def play(steps):
    machine = QScxmlStateMachine.fromFile(sys.argv[1])
    assert not machine.parseErrors(), [error.toString() for error in machine.parseErrors()]
    machine.start()
    app.processEvents()
    for step in steps:
        machine.dataModel().setScxmlProperty("passing", step["passing"], "")
        machine.submitEvent(step["type"])
        app.processEvents()
        yield sorted(machine.activeStateNames(False)) if machine.isRunning() else "done"


print(json.dumps([list(play(steps)) for steps in json.load(sys.stdin)]))
