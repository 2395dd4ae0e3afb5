// What a script in HTTP Shortcuts is given: the app's functions that we call, and the data that export.py puts first.

declare const build: any;

declare function copyToClipboard(text: string): void;
declare function enqueueShortcut(id: string, variables?: Record<string, string>): void;
declare function executeShortcut(id: string, variables?: Record<string, string>): any;
declare function getClipboardContent(): string | null;
declare function getDirectory(name: string): any;
declare function getVariable(key: string): string;
declare function openApp(packageName: string): void;
declare function prompt(message: string, start?: string): string | null;
declare function promptPassword(message: string): string | null;
declare function sendIntent(intent: object): void;
declare function setVariable(key: string, value: string, storeOnly?: boolean): void;
declare function shareText(text: string): void;
declare function showDialog(message: string, title?: string, options?: object): { result: string };
declare function showSelection(items: Record<string, string>, title?: string): string | null;
declare function showToast(message: string): void;
declare function showWindow(config: object): void;
declare function wait(milliseconds: number): void;
