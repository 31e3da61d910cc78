"""JUnit XML, for GitLab and Jenkins: a suite for each check, a case for each finding."""

from xml.etree import ElementTree

from handoff_drift.checks.report import Outcome, Report
from handoff_drift.render.safe import describe
from handoff_drift.text.safe import one_line, without_workflow_commands


def render(report: Report) -> str:
    root = ElementTree.Element("testsuites", name="drift")
    root.extend(_suite(check, report.strict) for check in report.checks)
    for element in [*root, root]:
        for name, tag in (("tests", "testcase"), ("failures", "failure"), ("skipped", "skipped"), ("errors", "error")):
            element.set(name, str(len(element.findall(f".//{tag}"))))
    ElementTree.indent(root)
    document = ElementTree.tostring(root, encoding="unicode").replace("##[", "#&#35;[")
    return without_workflow_commands(f'<?xml version="1.0" encoding="UTF-8"?>\n{document}\n')


def _suite(check: Outcome, strict: bool) -> ElementTree.Element:
    suite = ElementTree.Element("testsuite", name=check.name)
    classname, result = f"drift.{check.name}", check.result
    if result.skipped or not result.findings:
        case = ElementTree.SubElement(suite, "testcase", classname=classname, name=check.name)
        if result.skipped:
            ElementTree.SubElement(case, "skipped", message=one_line(result.summary))
    names: dict[str, int] = {}
    for finding in result.findings:
        # GitLab shows only one of the cases that share a name.
        name = one_line(f"{finding.code}: {finding.subject}")
        names[name] = names.get(name, 0) + 1
        name += f" ({names[name]})" if names[name] > 1 else ""
        case = ElementTree.SubElement(suite, "testcase", classname=classname, name=name)
        if finding.path:
            case.set("file", one_line(finding.path))
        if finding.level == "error" or (strict and finding.level == "warning"):
            failure = ElementTree.SubElement(case, "failure", type=finding.code, message=one_line(finding.message))
            failure.text = describe(finding)
        elif finding.level == "warning":
            ElementTree.SubElement(case, "system-out").text = describe(finding)
    return suite
