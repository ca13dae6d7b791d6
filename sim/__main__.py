from sim.cli.app import app, launch

if __name__ == "__main__":
    launch(app)
