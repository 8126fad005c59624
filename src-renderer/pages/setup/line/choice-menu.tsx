import { Check } from "lucide-react";
import { DropdownMenu as Menu } from "radix-ui";
import { useEffect, useEffectEvent, useRef, type FocusEvent, type ReactElement } from "react";

export interface Choice {
  label: string;
  chosen: boolean;
  choose: () => void;
}

export interface Editor {
  label: string;
  open: () => void;
}

interface ChoiceMenuProps {
  label: string;
  choices: Choice[];
  editor: Editor | undefined;
  onClose: () => void;
  returnFocus: () => void;
}

export function ChoiceMenu({ label, choices, editor, onClose, returnFocus }: ChoiceMenuProps): ReactElement {
  const wantsEditor = useRef(false);
  const entered = useRef(false);

  function startOnChosen({ currentTarget }: FocusEvent<HTMLElement>): void {
    if (entered.current) return;
    entered.current = true;
    queueMicrotask(() => currentTarget.querySelector<HTMLElement>("[aria-checked=true]")?.focus());
  }

  // The editor opens only now, so that it finds the focus on the line and gives it back there.
  const afterClosing = useEffectEvent(() => {
    returnFocus();
    if (wantsEditor.current) editor?.open();
  });
  // Not in the menu's own `onCloseAutoFocus`, whose timer a key could beat.
  useEffect(() => () => afterClosing(), []);

  return (
    <Menu.Root open onOpenChange={onClose}>
      <Menu.Trigger className="setting-anchor" tabIndex={-1} aria-label={label} aria-hidden />
      <Menu.Portal>
        <Menu.Content
          className="choice-menu"
          align="start"
          sideOffset={4}
          collisionPadding={8}
          onFocus={startOnChosen}
          onCloseAutoFocus={(event) => event.preventDefault()}
        >
          <Menu.RadioGroup value={String(choices.findIndex((choice) => choice.chosen))}>
            {choices.map((choice, position) => (
              <Menu.RadioItem key={position} value={String(position)} onSelect={choice.choose}>
                <Menu.ItemIndicator asChild>
                  <Check size={13} />
                </Menu.ItemIndicator>
                {choice.label}
              </Menu.RadioItem>
            ))}
          </Menu.RadioGroup>
          {editor && (
            <>
              <Menu.Separator />
              <Menu.Item onSelect={() => (wantsEditor.current = true)}>{editor.label}</Menu.Item>
            </>
          )}
        </Menu.Content>
      </Menu.Portal>
    </Menu.Root>
  );
}
