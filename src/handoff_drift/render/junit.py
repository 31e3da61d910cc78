"""JUnit XML, for GitLab and Jenkins: a suite for each check, a case for each finding."""

from collections import Counter
from xml.etree import ElementTree
from xml.etree.ElementTree import Element, SubElement

from handoff_drift.checks.report import Finding, Level, Outcome, Report, failing_levels
from handoff_drift.render.plain import as_plain_text
from handoff_drift.text.safe import one_line, without_workflow_commands

_COUNTED_TAGS = {"tests": "testcase", "failures": "failure", "skipped": "skipped", "errors": "error"}


def render(report: Report) -> str:
    root = Element("testsuites", name="drift")
    root.extend(_suite(check, report.strict) for check in report.checks)
    for element in [*root, root]:
        for attribute, tag in _COUNTED_TAGS.items():
            element.set(attribute, str(len(element.findall(f".//{tag}"))))
    ElementTree.indent(root)
    document = ElementTree.tostring(root, encoding="unicode").replace("##[", "#&#35;[")
    return without_workflow_commands(f'<?xml version="1.0" encoding="UTF-8"?>\n{document}\n')


def _suite(check: Outcome, strict: bool) -> Element:
    suite = Element("testsuite", name=check.name)
    classname, result = f"drift.{check.name}", check.result
    if result.skipped or not result.findings:
        case = SubElement(suite, "testcase", classname=classname, name=check.name)
        if result.skipped:
            SubElement(case, "error" if check.demanded else "skipped", message=one_line(result.summary))
    names: Counter[str] = Counter()
    for finding in result.findings:
        name = one_line(f"{finding.code}: {finding.subject}")
        names[name] += 1
        if names[name] > 1:
            # GitLab shows only one of the cases that share a name.
            name += f" ({names[name]})"
        _fill_case(SubElement(suite, "testcase", classname=classname, name=name), finding, strict)
    return suite


def _fill_case(case: Element, finding: Finding, strict: bool) -> None:
    """In JUnit, an `error` is a case that could not be judged."""
    if finding.path:
        case.set("file", one_line(finding.path))
    cause = {"type": str(finding.code), "message": one_line(finding.message)}
    if finding.level in failing_levels(strict):
        SubElement(case, "failure", cause).text = as_plain_text(finding)
    elif finding.level == Level.UNSURE:
        SubElement(case, "error", cause).text = as_plain_text(finding)
    elif finding.level == Level.WARNING:
        SubElement(case, "system-out").text = as_plain_text(finding)
