import type { RecipeName } from 'midfea/train';
import { changeSettings } from '../project/edits.js';
import { project } from '../storage/stores.js';

const recipes: { recipe: RecipeName; name: string; about: string }[] = [
  {
    recipe: 'default',
    name: 'Standard',
    about: 'Includes a small general network, so it copes with new people and rooms. About 1 MB.',
  },
  { recipe: 'compact', name: 'Compact', about: 'For a steady setting. About 200 KB, and faster.' },
];

export function TrainingOptions() {
  const { settings } = project.view;
  return (
    <details>
      <summary>Options</summary>
      <fieldset class="choices" aria-label="Kind of model">
        {recipes.map(({ recipe, name, about }) => (
          <label key={recipe}>
            <input
              type="radio"
              name="recipe"
              checked={recipe === settings.recipe}
              onChange={() => changeSettings(project, 'the kind of model', { recipe })}
            />
            <strong>{name}</strong>
            <span class="hint">{about}</span>
          </label>
        ))}
      </fieldset>
    </details>
  );
}
