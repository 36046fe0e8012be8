// For worker threads that run from source, as in tests: tsx sets up only the main thread.
import { register } from "tsx/esm/api";

register();
