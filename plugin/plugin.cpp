// What Oclgrind, its compiler and the engine call.
#include <dlfcn.h>
#include <llvm-c/Core.h>
#include <llvm/Config/llvm-config.h>
#include <llvm/Passes/PassPlugin.h>

#include "cost_counter.h"
#include "item_tracer.h"
#include "memory_watcher.h"
#include "preparation.h"
#include "turn_taker.h"

namespace {

ks::Exchange exchange;
std::map<const oclgrind::Context*, std::unique_ptr<oclgrind::Plugin>> plugins;

// Another version lays its classes out otherwise.
bool hasOurLlvm() {
  Dl_info found{};
  if (dladdr(reinterpret_cast<void*>(&LLVMContextCreate), &found) == 0) return false;
  const std::string_view path = found.dli_fname;
  return path.find(std::to_string(LLVM_VERSION_MAJOR), path.rfind('/')) != std::string_view::npos;
}

}  // namespace

extern "C" {

ks::Exchange* KS_EXCHANGE_FUNCTION() {
  return hasOurLlvm() ? &exchange : nullptr;
}

llvm::PassPluginLibraryInfo llvmGetPassPluginInfo() {
  return {LLVM_PLUGIN_API_VERSION, "kernelscope", KS_VERSION, [](llvm::PassBuilder& builder) {
            ks::plugin::addPreparation(builder, exchange.task == ks::Exchange::Task::Count);
          }};
}

void initializePlugins(oclgrind::Context* context) {
  std::unique_ptr<oclgrind::Plugin>& plugin = plugins[context];
  if (exchange.task == ks::Exchange::Task::Count)
    plugin = std::make_unique<ks::plugin::CostCounter>(context, exchange);
  else if (exchange.task == ks::Exchange::Task::Trace)
    plugin = std::make_unique<ks::plugin::ItemTracer>(context, exchange);
  else if (exchange.task == ks::Exchange::Task::TakeTurns)
    plugin = std::make_unique<ks::plugin::TurnTaker>(context, exchange);
  else
    plugin = std::make_unique<ks::plugin::MemoryWatcher>(context, exchange);
  context->registerPlugin(plugin.get());
}

void releasePlugins(oclgrind::Context* context) {
  context->unregisterPlugin(plugins[context].get());
  plugins.erase(context);
}
}
