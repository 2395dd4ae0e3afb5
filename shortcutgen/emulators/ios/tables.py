"""The Shortcuts actions that the emulator runs, with their keys, and the AI apps' intents."""

from typing import Any, NamedTuple

PREFIX = "is.workflow.actions."


class ActionShape(NamedTuple):
    """An action's output name and the kind of each key.

    T is text, V a variable, W an If's subject, N a number, E a choice, B a switch, P a plain string, F a file.
    """

    output: str | None
    kinds: dict[str, str]


def _shape(output: str | None, **kinds: str) -> ActionShape:
    return ActionShape(output, kinds)


ACTIONS = {
    "conditional": _shape("If Result", WFInput="W", WFCondition="int"),
    "choosefrommenu": _shape("Menu Result", WFMenuPrompt="T", WFMenuItems="array", WFMenuItemTitle="P"),
    "repeat.count": _shape("Repeat Results", WFRepeatCount="N"),
    "repeat.each": _shape("Repeat Results", WFInput="V"),
    "gettext": _shape("Text", WFTextActionText="T"),
    "setvariable": _shape(None, WFVariableName="P", WFInput="V"),
    "getvariable": _shape("Variable", WFVariable="V"),
    "nothing": _shape("Nothing"),
    "comment": _shape(None, WFCommentActionText="P"),
    "list": _shape("List", WFItems="array"),
    "getitemfromlist": _shape("Item from List", WFInput="V", WFItemSpecifier="E"),
    "text.replace": _shape(
        "Updated Text",
        WFInput="T",
        WFReplaceTextFind="T",
        WFReplaceTextReplace="T",
        WFReplaceTextRegularExpression="B",
        WFReplaceTextCaseSensitive="B",
    ),
    "text.match": _shape("Matches", text="T", WFMatchTextPattern="T", WFMatchTextCaseSensitive="B"),
    "count": _shape("Count", Input="V", WFCountType="E"),
    "date": _shape("Date", WFDateActionMode="E"),
    "gettimebetweendates": _shape("Time Between Dates", WFInput="T", WFTimeUntilFromDate="T", WFTimeUntilUnit="E"),
    "urlencode": _shape("URL Encoded Text", WFInput="T", WFEncodeMode="E"),
    "hash": _shape("Hash", WFInput="V", WFHashType="E"),
    "ask": _shape(
        "Provided Input",
        WFAskActionPrompt="T",
        WFInputType="E",
        WFAskActionDefaultAnswer="T",
        WFAllowsMultilineText="B",
    ),
    "setitemname": _shape("Renamed Item", WFInput="V", WFName="T"),
    "previewdocument": _shape(None, WFInput="V"),
    "alert": _shape(None, WFAlertActionTitle="T", WFAlertActionMessage="T", WFAlertActionCancelButtonShown="B"),
    "notification": _shape(
        None, WFNotificationActionTitle="T", WFNotificationActionBody="T", WFNotificationActionSound="B"
    ),
    "setclipboard": _shape(None, WFInput="V", WFLocalOnly="B", WFExpirationDate="T"),
    "getclipboard": _shape("Clipboard"),
    "exit": _shape(None),
    "runworkflow": _shape("Shortcut Result", WFWorkflowName="T", WFInput="V", WFWorkflow="dict"),
    "askllm": _shape(
        "Response", WFLLMPrompt="T", WFGenerativeResultType="E", WFLLMModel="E", FollowUp="B", WFAllowWebSearch="B"
    ),
    "documentpicker.save": _shape(
        "Saved File",
        WFInput="F",
        WFAskWhereToSave="B",
        WFFileDestinationPath="T",
        WFSaveFileOverwrite="B",
        WFFolder="F",
    ),
    "documentpicker.open": _shape("File", WFGetFilePath="T", WFFileErrorIfNotFound="B", WFFile="F"),
    "url": _shape("URL", WFURLActionURL="T"),
    "getitemtype": _shape("Type", WFInput="V"),
    "properties.files": _shape("File Extension", WFInput="V", WFContentItemPropertyName="E"),
    "splitpdf": _shape("PDF Pages", WFInput="F"),
    "gettextfrompdf": _shape("Text", WFInput="F", WFGetTextFromPDFTextType="E", WFCombinePages="B"),
    "makeimagefrompdfpage": _shape("Image", WFInput="V", WFMakeImageFromPDFPageResolution="N"),
    "getrichtextfrommarkdown": _shape("Rich Text from Markdown", WFInput="V"),
    "getarticle": _shape("Article", WFWebPage="T"),
    "detect.link": _shape("URLs", WFInput="T"),
    "openurl": _shape(None, WFInput="V"),
    "extracttextfromimage": _shape("Text from Image", WFImage="V"),
}


class Intent(NamedTuple):
    """An app's action: the key that takes the prompt, its output name, and every other key with its value."""

    prompt_key: str
    output: str
    fixed: dict[str, Any]


INTENTS = {
    "com.openai.chat.AskIntent": Intent(
        "prompt",
        "Ask ChatGPT",
        {
            "newChat": True,
            "continuous": False,
            "ShowWhenRun": False,
            "AppIntentDescriptor": {
                "AppIntentIdentifier": "AskIntent",
                "BundleIdentifier": "com.openai.chat",
                "Name": "ChatGPT",
                "TeamIdentifier": "2DC432GLL2",
            },
        },
    ),
    "com.anthropic.claude.ClaudeAppIntentsExtension": Intent(
        "message",
        "Ask Claude",
        {
            "ShowWhenRun": False,
            "AppIntentDescriptor": {
                "AppIntentIdentifier": "ClaudeAppIntentsExtension",
                "BundleIdentifier": "com.anthropic.claude",
                "Name": "Claude",
                "TeamIdentifier": "Q6L2SF6YDW",
            },
        },
    ),
}

PERMISSIONS = {
    "runworkflow": "app",
    "askllm": "app",
    "openurl": "app",
    "setclipboard": "clipboard",
    "getclipboard": "clipboard",
    "documentpicker.open": "file",
    "documentpicker.save": "file",
    "notification": "notification",
}

ROOT_KEYS = {
    "WFWorkflowActions": list,
    "WFWorkflowClientVersion": str,
    "WFWorkflowMinimumClientVersion": int,
    "WFWorkflowMinimumClientVersionString": str,
    "WFWorkflowIcon": dict,
    "WFWorkflowTypes": list,
    "WFQuickActionSurfaces": list,
    "WFWorkflowInputContentItemClasses": list,
    "WFWorkflowOutputContentItemClasses": list,
    "WFWorkflowImportQuestions": list,
    "WFWorkflowHasShortcutInputVariables": bool,
    "WFWorkflowHasOutputFallback": bool,
}
