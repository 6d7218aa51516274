export interface Provider {
  readonly id: string;
  readonly label: string;
  readonly format: 'openai' | 'anthropic';
  readonly baseUrl: string;
  readonly hasEmbeddings: boolean;
  /** It can hold a reply to a JSON Schema, which small models do not manage by themselves. */
  readonly enforcesSchema?: boolean;
}

/** Presets. Each may be given another base URL, so `openai` serves any compatible endpoint. */
export const PROVIDERS: readonly Provider[] = [
  {
    id: 'openai',
    label: 'OpenAI',
    format: 'openai',
    baseUrl: 'https://api.openai.com/v1',
    hasEmbeddings: true,
  },
  {
    id: 'anthropic',
    label: 'Anthropic',
    format: 'anthropic',
    baseUrl: 'https://api.anthropic.com/v1',
    hasEmbeddings: false,
  },
  {
    id: 'deepseek',
    label: 'DeepSeek',
    format: 'openai',
    baseUrl: 'https://api.deepseek.com/v1',
    hasEmbeddings: false,
  },
  {
    id: 'qwen',
    label: 'Qwen',
    format: 'openai',
    baseUrl: 'https://dashscope.aliyuncs.com/compatible-mode/v1',
    hasEmbeddings: true,
  },
  {
    id: 'openrouter',
    label: 'OpenRouter',
    format: 'openai',
    baseUrl: 'https://openrouter.ai/api/v1',
    hasEmbeddings: true,
  },
  {
    id: 'ollama',
    label: 'Ollama',
    format: 'openai',
    baseUrl: 'http://127.0.0.1:11434/v1',
    hasEmbeddings: true,
    enforcesSchema: true,
  },
  {
    id: 'llama.cpp',
    label: 'llama.cpp',
    format: 'openai',
    baseUrl: 'http://127.0.0.1:8080/v1',
    hasEmbeddings: true,
    enforcesSchema: true,
  },
];
