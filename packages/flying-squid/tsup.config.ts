import { library } from '../../tools/tsup-preset';

export default library(['src/index.ts']);
